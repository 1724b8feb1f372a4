import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { askInstalled, flag, hasFlag } from "../shared/launch/command-line.ts";
import { lastRecord } from "../shared/launch/last-record.ts";
import type { ChildLaunch, Launch } from "../shared/launch/launch.ts";
import { boxedText } from "../shared/launch/screens.ts";
import { LAUNCHER_TOOLS, unknownNotice } from "./launch-tools.ts";

const APPEND = "--append-system-prompt";
const APPEND_FILE = "APPEND_SYSTEM.md";

const Reply = z.object({ message: z.object({ provider: z.string(), model: z.string() }) });
const Level = z.object({ type: z.literal("thinking_level_change"), thinkingLevel: z.string() });

/** The flag keeps Pi from looking for the user's own file, so that file is passed as well. */
function instructionArgs({ instructions, account, args }: ChildLaunch): string[] {
  if (!instructions) return [];
  const own = join(account, APPEND_FILE);
  return [...(existsSync(own) && !hasFlag(args, APPEND) ? [APPEND, own] : []), APPEND, instructions.file];
}

export const launch: Launch = {
  thinkingLevels(env) {
    const listed = /thinking level: (.+)/.exec(askInstalled("pi", ["--no-extensions", "--help"], env))?.[1];
    return (listed ?? "off, minimal, low, medium, high, xhigh, max").split(/,\s*/);
  },
  modelInUse({ log }) {
    const reply = lastRecord(log, '"provider"', Reply)?.message;
    const thinking = lastRecord(log, '"thinking_level_change"', Level)?.thinkingLevel;
    return reply && { model: `${reply.provider}/${reply.model}`, thinking };
  },
  tools: {
    builtIn: ["read", "bash", "edit", "write", "grep", "find", "ls", ...LAUNCHER_TOOLS],
    reading: ["read", "grep", "find", "ls"],
    unknownNotice,
    otherNames: /^[\w.*-]+$/,
  },
  forks: true,
  maxInstructionBytes: Number.POSITIVE_INFINITY,
  // Only Pi knows whether it trusts the project's file, or what a folder named in the arguments holds.
  wouldReplaceInstructions: ({ cwd, args }) =>
    existsSync(join(cwd, ".pi", APPEND_FILE)) || hasFlag(args, "--agent-dir"),
  // Some extensions draw a prompt sign in the empty editor.
  editor: { keepsTabs: false, draft: (screen) => boxedText(screen).replace(/^[❯›>]$/, "") },
  interruptKeys: ["esc"],
  loadsExtension: true,
  noLoginScreen: /^\W*(?:Warning: )?No models available/m,
  command: (child) => ({
    args: [
      ...flag("--session", child.resume?.log),
      ...flag("--fork", child.fork?.log),
      ...flag("--model", child.model),
      ...flag("--thinking", child.thinking),
      ...instructionArgs(child),
      ...flag("-e", child.launcher.extension),
      ...flag("-e", child.launcher.childModule),
      ...child.args,
    ],
    env: {
      // This also leads the daemon to the note that `launch-child.ts` leaves there.
      PI_CODING_AGENT_SESSION_DIR: child.resume ? dirname(child.resume.log) : join(child.folder, "sessions"),
      // `--tools` would replace the user's own choice, so `launch-child.ts` narrows that instead.
      SHEPHERD_LAUNCH_TOOLS: JSON.stringify({
        tools: child.tools,
        denyTools: [...child.denyTools, ...(child.readOnly ? ["edit", "write"] : [])],
      }),
    },
  }),
  login: {
    folder: ".pi/agent",
    files: ["auth.json", "models.json"],
    variables: ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"],
  },
  skillFolders: { user: ".pi/agent", project: ".pi" },
  subagentFolder: ".pi/agents",
  rank: { default: 3, coding: 3, review: 3, planning: 4, recon: 1, research: 5 },
};
