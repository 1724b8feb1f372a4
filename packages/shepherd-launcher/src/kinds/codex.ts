import { flag, type Kind } from "./kind.ts";

/** A JSON string is a TOML one too, once the controls that JSON allows are escaped. */
function setting(key: string, value: string | null | undefined): string[] {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return value ? ["-c", `${key}=${JSON.stringify(value).replace(/\p{Cc}/gu, escaped)}`] : [];
}

export const codex: Kind = {
  account: { variable: "CODEX_HOME", usual: ".codex" },
  thinking: ["minimal", "low", "medium", "high", "xhigh"],
  limitsTools: false,
  forks: true,
  // They are typed into the pane's shell, and a terminal's line holds 1,024 bytes on macOS.
  instructionBytes: 600,
  keepsTabs: true,
  interruptKeys: ["esc"],
  // The shared server would hold the log, and give the child's commands another pane's variables.
  newerArgs: () => ["--no-daemon"],
  command: ({ resume, fork, ...launch }) => ({
    args: [
      ...flag("resume", resume?.sessionId),
      ...flag("fork", fork?.sessionId),
      // Otherwise it asks which folder to use when that conversation began in another.
      ...(resume || fork ? ["-C", launch.cwd] : []),
      ...flag("-m", launch.model),
      ...(launch.readOnly ? ["-s", "read-only"] : []),
      ...setting("model_reasoning_effort", launch.thinking),
      ...setting("developer_instructions", launch.instructions?.text),
    ],
  }),
};
