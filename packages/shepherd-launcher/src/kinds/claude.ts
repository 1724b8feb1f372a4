import { flag, type Kind } from "./kind.ts";

/** Roles may name tools as Pi does, so that one role serves both. */
const TOOLS = new Map(
  Object.entries({ read: "Read", bash: "Bash", edit: "Edit", write: "Write", grep: "Grep", find: "Glob", ls: "Glob" }),
);
const WRITERS = ["Edit", "Write", "NotebookEdit"];

const named = (tools: string[]) => [...new Set(tools.map((tool) => TOOLS.get(tool) ?? tool))].join(",");

export const claude: Kind = {
  account: { variable: "CLAUDE_CONFIG_DIR", usual: ".claude" },
  thinking: ["low", "medium", "high", "xhigh", "max"],
  limitsTools: true,
  forks: true,
  instructionBytes: Number.POSITIVE_INFINITY,
  keepsTabs: false,
  interruptKeys: ["esc"],
  command: ({ resume, fork, sessionId, tools, ...launch }) => ({
    args: [
      // By id it looks only in the project of its own folder, and a fork may start in another.
      ...(fork ? ["--resume", fork.log, "--fork-session"] : []),
      ...(resume ? ["--resume", resume.sessionId] : ["--session-id", sessionId]),
      ...flag("--model", launch.model),
      ...flag("--effort", launch.thinking),
      ...(tools ? ["--tools", named(tools)] : []),
      ...flag("--disallowedTools", named([...launch.denyTools, ...(launch.readOnly ? WRITERS : [])])),
      ...flag("--allowedTools", `Bash(${launch.launcher} send parent:*)`),
      ...flag("--append-system-prompt-file", launch.instructions?.file),
    ],
    // With its own subagents in the background its turn ends on "I have started them", which is no result.
    env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: launch.env.CLAUDE_CODE_DISABLE_BACKGROUND_TASKS ?? "1" },
  }),
};
