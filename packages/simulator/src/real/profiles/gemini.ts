import { join } from "node:path";
import { mergeJsonFile } from "../../files.ts";
import { DUMMY_KEY, type Profile } from "../profile.ts";

export const profile: Profile = {
  releases: { gemini: { package: "@google/gemini-cli", version: "0.72.0" } },
  configure({ home, url }) {
    mergeJsonFile(join(home, ".gemini", "settings.json"), {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      model: { name: "gemini-2.5-pro" },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      tools: { useRipgrep: false },
      security: { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } },
    });
    return { GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" };
  },
  args: ({ approvals }) => (approvals ? [] : ["--yolo"]),
  headless: (prompt) => ({ args: [`--prompt=${prompt}`] }),
  resume: () => ["--resume", "latest"],
  screen: {
    ready: /Type your message/,
    working: /esc to cancel/i,
    blocked: /Allow execution|Apply this change|Do you want to proceed/,
  },
  compaction: {
    command: "/compress",
    done: /history compressed/,
    format: (summary) => `<state_snapshot>${summary}</state_snapshot>`,
  },
  quit: "/quit",
  logs: {
    files: ".gemini/tmp/*/chats/*.jsonl",
    sessionId: /"sessionId":"(.+?)"/,
    beside: ".gemini/{projects.json,tmp/*/.project_root}",
  },
};
