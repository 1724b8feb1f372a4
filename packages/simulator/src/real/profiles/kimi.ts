import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { mergeJsonFile } from "../../files.ts";
import { DUMMY_KEY, type Profile, todosOf } from "../profile.ts";

export const profile: Profile = {
  releases: { kimi: { package: "@moonshot-ai/kimi-code", version: "2.11.1", ignoreScripts: true } },
  isOptional: true,
  configure({ home, cwd, url }) {
    const hash = createHash("sha256").update(cwd).digest("hex").slice(0, 12);
    mergeJsonFile(join(home, ".kimi-code/workspace-trust", `wd_${basename(cwd)}_${hash}`), { root: cwd, trustedAt: 1 });
    return {
      KIMI_MODEL_NAME: "scripted",
      KIMI_MODEL_API_KEY: DUMMY_KEY,
      KIMI_MODEL_BASE_URL: `${url}/v1`,
      KIMI_MODEL_PROVIDER_TYPE: "openai",
      KIMI_DISABLE_TELEMETRY: "1",
      KIMI_CODE_NO_AUTO_UPDATE: "1",
    };
  },
  // It refuses `--yolo` beside `-p`, so at a terminal it always asks.
  args: () => [],
  headless: (prompt) => ({ args: ["-p", prompt] }),
  resume: () => ["-c"],
  screen: { ready: /context: /, working: /[🌑-🌘]|[⠁-⣿] (Working|Thinking)/u, blocked: /↵ confirm/ },
  work: {
    write: (path, content) => ({ name: "Write", input: { path, content } }),
    edit: (path, old_string, new_string) => ({ name: "Edit", input: { path, old_string, new_string } }),
    plan: (steps) => ({
      name: "TodoList",
      input: { todos: todosOf(steps).map(({ content, status }) => ({ title: content, status })) },
    }),
    keepsCutOffText: true,
  },
  compaction: { command: "/compact", done: /Compaction complete/ },
  quit: "/exit",
  logs: {
    files: ".kimi-code/sessions/*/*/agents/main/wire.jsonl",
    sessionId: /(session_[\w-]{36})/,
    beside: ".kimi-code/sessions/*/*/state.json",
  },
};
