import { type Profile, todosOf } from "../profile.ts";
import { profile as opencode } from "./opencode.ts";

export const profile: Profile = {
  ...opencode,
  releases: { kilo: { package: "@kilocode/cli", version: "7.7.7", ignoreScripts: true } },
  isOptional: true,
  configure(options) {
    const variables = Object.entries(opencode.configure(options));
    return {
      ...Object.fromEntries(variables.map(([name, value]) => [name.replace("OPENCODE_", "KILO_"), value])),
      KILO_TELEMETRY_LEVEL: "off",
      KILO_DISABLE_SESSION_INGEST: "1",
    };
  },
  work: {
    write: (filePath, content) => ({ name: "write", input: { filePath, content } }),
    edit: (filePath, oldString, newString) => ({ name: "edit", input: { filePath, oldString, newString } }),
    plan: (steps) => ({ name: "todowrite", input: { todos: todosOf(steps) } }),
    keepsCutOffText: true,
  },
  logs: { ...opencode.logs, files: ".local/share/kilo/kilo.db", tables: /^(session|message|part|kilo_board)$/ },
};
