import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { mergeJsonFile } from "../../files.ts";
import { DUMMY_KEY, type Profile } from "../profile.ts";

export const profile: Profile = {
  releases: {
    opencode: { package: "opencode-ai", version: "1.19.5" },
    "opencode-2": { package: "@opencode/cli", version: "2.2.5" },
  },
  configure({ home, url, approvals }) {
    // Version 2's shared server has one fixed port, which tests would contend for. It ends when its home is deleted.
    const service = join(home, ".config", "opencode", "service.json");
    if (!existsSync(service)) mergeJsonFile(service, { port: randomInt(10_000, 32_000) });
    // Otherwise version 2 may cover its editor with its release notes, unless it is started on a session.
    mergeJsonFile(join(home, ".config", "opencode", "cli.json"), { highlights: false });
    return {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: "mock/scripted",
        small_model: "mock/small",
        enabled_providers: ["mock"],
        autoupdate: false,
        share: "disabled",
        permission: { bash: approvals ? "ask" : "allow" },
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: DUMMY_KEY },
            models: { scripted: { reasoning: true, limit: { context: 200_000, output: 8000 } }, small: {} },
          },
        },
      }),
    };
  },
  args: () => [],
  headless: (prompt) => ({ args: ["run"], input: prompt }),
  resume: () => ["--continue"],
  screen: {
    ready: /ctrl\+p commands/,
    working: /esc (again to )?interrupt|[■⬝]{4}/,
    blocked: /Permission required|esc dismiss/,
    confirmInterrupt: /again to interrupt/,
  },
  compaction: { command: "/compact", done: /Objective/, format: (summary) => `## Objective\n${summary}` },
  quit: "/exit",
  logs: {
    files: ".local/share/opencode/opencode.db",
    sessionId: /'(ses_\w+)'/,
    tables: /^(session(_v2|_message|_part)?|message|part)$/,
  },
};
