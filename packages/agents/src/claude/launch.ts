import { join } from "node:path";
import { writeJson } from "@shepherd/system/files";
import * as z from "zod";
import { askInstalled, flag, hasFlag } from "../shared/launch/command-line.ts";
import { lastRecord } from "../shared/launch/last-record.ts";
import type { ChildLaunch, Launch } from "../shared/launch/launch.ts";
import { boxedText, withoutHints } from "../shared/launch/screens.ts";

const TOOLS = `Agent AskUserQuestion Bash Edit EnterWorktree Glob Grep Monitor NotebookEdit PowerShell Read SendMessage
  Skill Task TodoWrite ToolSearch WebFetch WebSearch Workflow Write`.split(/\s+/);
const WRITING_TOOLS = ["Edit", "Write", "NotebookEdit", "EnterWorktree"];
/** Without colours the hint in an empty editor is not faint, so only its words tell it from a draft. */
const PROMPT_AND_HINT = /^[❯>]\s*(Try "[^"]*["…]$|Press up to edit\s+queued\s+messages$)?/;

/** A reply's own `model` will not do: it lacks the `[1m]` of a long window, and a cloud provider knows it by another name. */
const Reply = z.object({ type: z.literal("assistant"), requestedModel: z.string(), effort: z.string().optional() });

function claudeNameOf(tool: string): string {
  const lower = tool === "find" || tool === "ls" ? "glob" : tool.toLowerCase();
  return TOOLS.find((name) => name.toLowerCase() === lower) ?? tool;
}

const listOf = (tools: string[]) => [...new Set(tools)].join(",");

function toolArgs({ tools, denyTools, readOnly, args }: ChildLaunch): string[] {
  const denied = [...denyTools.map(claudeNameOf), ...(readOnly ? WRITING_TOOLS : [])];
  const only = tools?.map(claudeNameOf);
  // `--tools` covers only built-in tools, so those of MCP servers are denied separately.
  if (only && !only.some((tool) => tool.startsWith("mcp__"))) denied.push("mcp__*");
  // A second `--tools` would widen the profile's own, so in that case the other tools are denied instead.
  const alreadyLimited = hasFlag(args, "--tools", "--restricted");
  if (only && alreadyLimited) denied.push(...TOOLS.filter((tool) => !only.includes(tool)));
  return [...(only && !alreadyLimited ? ["--tools", listOf(only)] : []), ...flag("--disallowedTools", listOf(denied))];
}

/** Claude Code merges these with the user's settings, but reads only one `--settings`, so a profile's own stands. */
function sandboxArgs({ readOnly, args, cwd, folder, launcher }: ChildLaunch): string[] {
  if (!readOnly || hasFlag(args, "--settings")) return [];
  const file = join(folder, "settings.json");
  const sandbox = {
    enabled: true,
    // By default a sandboxed command needs no approval, which is more than the user may have allowed.
    autoAllowBashIfSandboxed: false,
    allowUnsandboxedCommands: false,
    excludedCommands: [`${launcher.command} send parent *`],
    filesystem: { denyWrite: [cwd] },
  };
  writeJson(file, { sandbox });
  return ["--settings", file];
}

export const launch: Launch = {
  thinkingLevels(env) {
    const listed = /--effort <[^(]*\(([\w,\s]+)\)/.exec(askInstalled("claude", ["--help"], env))?.[1];
    return (listed ?? "low, medium, high, xhigh, max").split(/,\s*/);
  },
  modelInUse({ log }) {
    const reply = lastRecord(log, '"requestedModel"', Reply);
    // Any other name needs the variables that the caller was started with, which a new pane may not have.
    return reply?.requestedModel.startsWith("claude-")
      ? { model: reply.requestedModel, thinking: reply.effort }
      : undefined;
  },
  tools: {
    builtIn: TOOLS,
    reading: ["Read", "Grep", "Glob", "WebFetch", "WebSearch"],
    otherNames: /^(mcp__|[A-Z])/,
    unknownNotice: (tool) => `Deny rule ${tool} matches no tool`,
  },
  forks: true,
  maxInstructionBytes: Number.POSITIVE_INFINITY,
  wouldReplaceInstructions: ({ args }) => hasFlag(args, "--append-system-prompt", "--append-system-prompt-file"),
  editor: {
    keepsTabs: false,
    attachesFiles: true,
    // Claude Code wraps a paste in this tag, and escapes any that the paste holds.
    alters: /pasted_content/,
    draft: (screen) => boxedText(withoutHints(screen)).replace(PROMPT_AND_HINT, ""),
  },
  interruptKeys: ["esc"],
  command: (child) => {
    const { resume, fork } = child;
    return {
      args: [
        // The log's path needs no search, so it holds whichever folder the fork starts in.
        ...(fork ? ["--resume", fork.log, "--fork-session"] : []),
        ...(resume ? ["--resume", resume.sessionId] : ["--session-id", child.sessionId]),
        ...flag("--model", child.model),
        ...flag("--effort", child.thinking),
        ...toolArgs(child),
        ...sandboxArgs(child),
        ...flag("--allowedTools", `Bash(${child.launcher.command} send parent:*)`),
        ...flag("--append-system-prompt-file", child.instructions?.file),
        ...child.args,
      ],
      env: {
        // With subagents in the background, its turn would end on "I have started them", which is no result.
        CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: child.env.CLAUDE_CODE_DISABLE_BACKGROUND_TASKS ?? "1",
        // Without colours, a suggested prompt looks like a person's draft.
        CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: child.env.CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION ?? "0",
        // The launcher cannot reach Herdr from the sandbox, so the hook must leave its own subagents on.
        ...(child.readOnly && { SHEPHERD_LAUNCH_HOOK: "off" }),
      },
    };
  },
  login: {
    folder: ".claude",
    files: [".credentials.json", ".claude.json"],
    homeFiles: [".claude.json"],
    variables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"],
  },
  skillFolders: { user: ".claude", project: ".claude" },
  subagentFolder: ".claude/agents",
  rank: { default: 1, coding: 1, review: 5, planning: 1, recon: 4, research: 2 },
};
