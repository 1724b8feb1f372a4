import { join } from "node:path";
import { writeText } from "../../files.ts";
import { DUMMY_KEY, type Profile } from "../profile.ts";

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
`;
    writeText(join(home, ".grok/config.toml"), settings);
    return { SCRIPTED_KEY: DUMMY_KEY };
  },
  args: ({ approvals }) => (approvals ? [] : ["--always-approve"]),
  headless: (prompt) => ({ args: ["-p", prompt] }),
  resume: () => ["-c"],
  screen: { ready: /scripted/, working: /\[stop\]/, blocked: /Yes, proceed/ },
  compaction: { command: "/compact", done: /ompacted/ },
  quit: "/exit",
  logs: {
    files: ".grok/sessions/*/*/updates.jsonl",
    sessionId: /"sessionId":"(.+?)"/,
    beside: ".grok/sessions/*/*/{summary,signals}.json",
  },
};
