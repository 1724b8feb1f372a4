import { join } from "node:path";
import { writeText } from "../../files.ts";
import { DUMMY_KEY, type Profile } from "../profile.ts";

export const profile: Profile = {
  releases: { copilot: { package: "@github/copilot", version: "1.0.102", ignoreScripts: true } },
  isOptional: true,
  configure({ home, cwd, url }) {
    writeText(join(home, ".copilot/config.json"), JSON.stringify({ trustedFolders: [home, cwd] }));
    return {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
      COPILOT_MODEL: "scripted",
    };
  },
  args: ({ approvals }) => (approvals ? ["--allow-tool=write"] : ["--allow-all-tools"]),
  headless: (prompt) => ({ args: ["-p", prompt] }),
  resume: () => ["--continue"],
  screen: { ready: /\/ commands|@ files/, working: /esc (interrupt|edit prompt)/, blocked: /enter to select/ },
  interruptKeys: ["esc", "esc"],
  work: {
    write: (path, file_text) => ({ name: "create", input: { path, file_text } }),
    edit: (path, old_str, new_str) => ({ name: "edit", input: { path, old_str, new_str } }),
    keepsCutOffText: false,
  },
  compaction: { command: "/compact", done: /Compaction completed/ },
  quit: "/exit",
  logs: {
    files: ".copilot/session-state/*/events.jsonl",
    sessionId: /"sessionId":"(.+?)"/,
    beside: ".copilot/session-state/*/workspace.yaml",
  },
};
