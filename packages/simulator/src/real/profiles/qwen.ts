import { join } from "node:path";
import { mergeJsonFile } from "../../files.ts";
import { DUMMY_KEY, type Profile, todosOf } from "../profile.ts";

export const profile: Profile = {
  releases: { qwen: { package: "@qwen-code/qwen-code", version: "0.24.4", ignoreScripts: true } },
  isOptional: true,
  configure({ home, url }) {
    mergeJsonFile(join(home, ".qwen/settings.json"), {
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: "openai" }, folderTrust: { enabled: false } },
      tools: { useRipgrep: false, todoWrite: { enabled: true } },
      memory: { enableManagedAutoMemory: false },
      ui: { enableFollowupSuggestions: false },
    });
    return { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: DUMMY_KEY, OPENAI_MODEL: "scripted" };
  },
  args: ({ approvals }) => ["--approval-mode", approvals ? "auto-edit" : "yolo"],
  headless: (prompt) => ({ args: [`--prompt=${prompt}`] }),
  resume: () => ["--continue"],
  screen: { ready: /Type your message/, working: /esc to cancel/i, blocked: /Allow execution|Apply this change/ },
  work: {
    write: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
    edit: (file_path, old_string, new_string) => ({ name: "edit", input: { file_path, old_string, new_string } }),
    plan: (steps) => ({ name: "todo_write", input: { todos: todosOf(steps).map(({ priority, ...todo }) => todo) } }),
    keepsCutOffText: true,
  },
  compaction: {
    command: "/compress",
    done: /history compressed/,
    format: (summary) => `<state_snapshot>${summary}</state_snapshot>`,
  },
  quit: "/quit",
  logs: { files: ".qwen/projects/*/chats/*.jsonl", sessionId: /"sessionId":"(.+?)"/ },
};
