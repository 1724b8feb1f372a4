import { join } from "node:path";
import { boxedText, withoutHints } from "../rules/screens.ts";
import { writeJson } from "../store/files.ts";
import { askInstalled, flag, hasFlag, type Kind, type Launch } from "./kind.ts";

const TOOLS = `Agent AskUserQuestion Bash Edit EnterWorktree Glob Grep Monitor NotebookEdit PowerShell Read SendMessage
  Skill Task TodoWrite ToolSearch WebFetch WebSearch Workflow Write`.split(/\s+/);
const WRITERS = ["Edit", "Write", "NotebookEdit", "EnterWorktree"];
/** Without colours a hint is not faint, and is known only by its words. */
const PROMPT_AND_HINT = /^[❯>]\s*(Try "[^"]*["…]$|Press up to edit\s+queued\s+messages$)?/;

function named(tool: string): string {
  const lower = tool === "find" || tool === "ls" ? "glob" : tool.toLowerCase();
  return TOOLS.find((name) => name.toLowerCase() === lower) ?? tool;
}

const listOf = (tools: string[]) => [...new Set(tools)].join(",");

function toolArgs({ tools, denyTools, readOnly, args }: Launch): string[] {
  const denied = [...denyTools.map(named), ...(readOnly ? WRITERS : [])];
  const only = tools?.map(named);
  // `--tools` covers only the built-in ones.
  if (only && !only.some((tool) => tool.startsWith("mcp__"))) denied.push("mcp__*");
  // A second list would add to the profile's, so there the rest are denied instead.
  const alreadyLimited = hasFlag(args, "--tools", "--restricted");
  if (only && alreadyLimited) denied.push(...TOOLS.filter((tool) => !only.includes(tool)));
  return [...(only && !alreadyLimited ? ["--tools", listOf(only)] : []), ...flag("--disallowedTools", listOf(denied))];
}

/** Claude Code merges these with the user's settings, but reads only one `--settings`, so a profile's own stands. */
function sandboxArgs({ readOnly, args, cwd, folder, launcher }: Launch): string[] {
  if (!readOnly || hasFlag(args, "--settings")) return [];
  const file = join(folder, "settings.json");
  const sandbox = {
    enabled: true,
    // By default a sandboxed command needs no approval, which is more than the user may have allowed.
    autoAllowBashIfSandboxed: false,
    allowUnsandboxedCommands: false,
    excludedCommands: [`${launcher} send parent *`],
    filesystem: { denyWrite: [cwd] },
  };
  writeJson(file, { sandbox });
  return ["--settings", file];
}

export const claude: Kind = {
  account: { variable: "CLAUDE_CONFIG_DIR", usual: ".claude" },
  thinkingLevels(env) {
    const listed = /--effort <[^(]*\(([\w,\s]+)\)/.exec(askInstalled("claude", ["--help"], env))?.[1];
    return (listed ?? "low, medium, high, xhigh, max").split(/,\s*/);
  },
  tools: { builtIn: TOOLS, others: /^(mcp__|[A-Z])/ },
  forks: true,
  instructionBytes: Number.POSITIVE_INFINITY,
  wouldReplaceInstructions: ({ args }) => hasFlag(args, "--append-system-prompt", "--append-system-prompt-file"),
  editor: {
    keepsTabs: false,
    attaches: true,
    draft: (screen) => boxedText(withoutHints(screen)).replace(PROMPT_AND_HINT, ""),
  },
  interruptKeys: ["esc"],
  command: (launch) => {
    const { resume, fork } = launch;
    return {
      args: [
        // By id it looks only in the project of its own folder, and a fork may start in another.
        ...(fork ? ["--resume", fork.log, "--fork-session"] : []),
        ...(resume ? ["--resume", resume.sessionId] : ["--session-id", launch.sessionId]),
        ...flag("--model", launch.model),
        ...flag("--effort", launch.thinking),
        ...toolArgs(launch),
        ...sandboxArgs(launch),
        ...flag("--allowedTools", `Bash(${launch.launcher} send parent:*)`),
        ...flag("--append-system-prompt-file", launch.instructions?.file),
        ...launch.args,
      ],
      env: {
        // With its own subagents in the background its turn ends on "I have started them", which is no result.
        CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: launch.env.CLAUDE_CODE_DISABLE_BACKGROUND_TASKS ?? "1",
        // Without colours, a suggested prompt looks like a person's draft.
        CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: launch.env.CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION ?? "0",
        // The launcher cannot reach Herdr from the sandbox, so its own subagents must stay.
        ...(launch.readOnly && { SHEPHERD_LAUNCH_HOOK: "off" }),
      },
    };
  },
};
