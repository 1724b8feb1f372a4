import { join } from "node:path";
import { writeText } from "../../files.ts";
import { DUMMY_KEY, type Profile, todosOf } from "../profile.ts";

export const profile: Profile = {
  releases: { hermes: { package: "hermes-agent", version: "0.19.0", registry: "pypi" } },
  isOptional: true,
  configure({ home, url }) {
    // Herdr's integration appends to this file, so it cannot be JSON.
    const settings = `model:
  provider: custom
  default: scripted
  base_url: ${url}/v1
  api_key: ${DUMMY_KEY}
  context_length: 200000
security:
  tirith_enabled: false
  allow_lazy_installs: false
approvals:
  mode: manual
  destructive_slash_confirm: false
model_catalog:
  enabled: false
`;
    writeText(join(home, ".hermes/config.yaml"), settings);
    return { AWS_EC2_METADATA_DISABLED: "true" };
  },
  args: ({ approvals }) => ["chat", "-t", "terminal,file,todo,clarify", ...(approvals ? [] : ["--yolo"])],
  headless: (prompt) => ({ args: ["-Q", "-q", prompt] }),
  resume: () => ["--continue"],
  screen: { ready: /^❯/m, working: /msg=interrupt/, blocked: /Enter to confirm/ },
  interruptKeys: ["ctrl+c"],
  // It asks only about commands that look dangerous.
  callNeedingApproval: (command) => ({ name: "terminal", input: { command: `rm -rf ./junk; ${command}` } }),
  work: {
    write: (path, content) => ({ name: "write_file", input: { path, content } }),
    edit: (path, old_string, new_string) => ({
      name: "patch",
      input: { mode: "replace", path, old_string, new_string },
    }),
    plan: (steps) => ({ name: "todo", input: { todos: todosOf(steps) } }),
    keepsCutOffText: true,
  },
  compaction: { command: "/compress", done: /Compressed: / },
  quit: "/quit",
  logs: {
    files: ".hermes/state.db",
    sessionId: /'(\d{8}_\d{6}_\w+)'/,
    tables: /^(sessions|messages)$/,
    beside: ".hermes/logs/errors.log",
  },
};
