import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeText } from "../../files.ts";
import { DUMMY_KEY, type Profile, type ProfileOptions } from "../profile.ts";

// gpt-5.5 is the one bundled model that calls the shell directly, and not from a script.
const codexConfig = ({ url, approvals }: ProfileOptions) => `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
approval_policy = "${approvals ? "on-request" : "never"}"
sandbox_mode = "${approvals ? "read-only" : "danger-full-access"}"
[notice.model_migrations]
"gpt-5.5" = "gpt-6-sol"
[analytics]
enabled = false
[features]
daemon_auto_start = false
daemon_updates = false
plugins = false
apps = false
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`;

export const profile: Profile = {
  releases: { codex: { package: "@openai/codex", version: "0.177.4" } },
  configure(options) {
    const path = join(options.home, ".codex", "config.toml");
    if (!existsSync(path)) writeText(path, codexConfig(options));
    const project = `[projects.${JSON.stringify(options.cwd)}]`;
    if (!readFileSync(path, "utf8").includes(project)) appendFileSync(path, `${project}\ntrust_level = "trusted"\n`);
    return { MOCK_KEY: DUMMY_KEY };
  },
  args: () => [],
  headless: (prompt) => ({ args: ["exec", "--skip-git-repo-check"], input: prompt }),
  resume: (sessionId) => ["resume", sessionId],
  screen: {
    ready: /^› .*\n.*·/ms,
    working: /esc to interrupt/,
    blocked: /Action Required|enter to confirm or esc|enter to submit|Do you trust/i,
  },
  // Codex asks only about a command that the model wants to run outside its sandbox.
  callNeedingApproval: (cmd) => ({
    name: "exec_command",
    input: { cmd, login: false, yield_time_ms: 30_000, sandbox_permissions: "require_escalated", justification: "Go?" },
  }),
  compaction: { command: "/compact", done: /Context compacted/ },
  quit: "/quit",
  logs: { files: ".codex/sessions/**/rollout-*.jsonl", sessionId: /"id":"(.+?)"/ },
};
