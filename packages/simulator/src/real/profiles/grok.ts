import { join } from "node:path";
import { writeText } from "../../files.ts";
import { DUMMY_KEY, type Profile, todosOf } from "../profile.ts";

export const profile: Profile = {
  releases: { grok: { package: "@xai-official/grok", version: "1.0.41", ignoreScripts: true } },
  isOptional: true,
  configure({ home, url }) {
    const settings = `[model.scripted]
model = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
context_window = 200000

[models]
default = "scripted"

[cli]
auto_update = false

[features]
telemetry = false
feedback = false
remote_fetch = false
turn_summary = false
title_refresh = false
session_recap = false

[ui]
prompt_suggestions = false
`;
    writeText(join(home, ".grok/config.toml"), settings);
    return { SCRIPTED_KEY: DUMMY_KEY };
  },
  args: ({ approvals }) => (approvals ? [] : ["--always-approve"]),
  headless: (prompt) => ({ args: ["-p", prompt] }),
  resume: () => ["-c"],
  screen: { ready: /╰─.* scripted/, working: /\[stop\]/, blocked: /No, reject/ },
  logsResultsLate: true,
  interruptKeys: ["ctrl+c"],
  approvalKey: (screen) => /(\d) \(.\) Yes(, proceed| *$)/m.exec(screen)?.[1] ?? "enter",
  work: {
    write: (file_path, content) => ({ name: "write", input: { file_path, content } }),
    edit: (file_path, old_string, new_string) => ({
      name: "search_replace",
      input: { file_path, old_string, new_string },
    }),
    plan: (steps) => ({ name: "todo_write", input: { todos: todosOf(steps) } }),
    keepsCutOffText: true,
  },
  // It refuses a short summary.
  compaction: { command: "/compact", done: /Compaction completed/, format: (summary) => `${summary}\n`.repeat(40) },
  quit: "/exit",
  logs: {
    files: ".grok/sessions/*/*/updates.jsonl",
    sessionId: /"sessionId":"(.+?)"/,
    beside: ".grok/sessions/*/*/{summary,signals}.json",
  },
};
