import { join } from "node:path";
import { mergeJsonFile } from "../../files.ts";
import { DUMMY_KEY, type Profile } from "../profile.ts";

export const profile: Profile = {
  releases: { claude: { package: "@anthropic-ai/claude-code", version: "2.1.358" } },
  configure({ home, cwd, url, approvals }) {
    mergeJsonFile(join(home, ".claude.json"), {
      hasCompletedOnboarding: true,
      theme: "dark",
      customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)], rejected: [] },
      projects: { [cwd]: { hasTrustDialogAccepted: true } },
    });
    mergeJsonFile(join(home, ".claude", "settings.json"), {
      permissions: {
        defaultMode: "default",
        disableAutoMode: "disable",
        allow: approvals ? [] : ["Bash", "Read", "Edit", "Write"],
      },
    });
    return {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_MAX_RETRIES: "2",
    };
  },
  args: () => [],
  headless: (prompt) => ({ args: ["-p"], input: prompt }),
  resume: () => ["--continue"],
  screen: {
    ready: /^❯/m,
    working: /esc to interrupt/i,
    blocked: /❯ *\d\. .*esc to cancel|enter to confirm.*esc to cancel/is,
  },
  compaction: { command: "/compact", done: /Compacted/ },
  quit: "/exit",
  logs: { files: ".claude/projects/*/*.jsonl", sessionId: /"sessionId":"(.+?)"/ },
};
