import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { PACKAGE_ROOT } from "../install.ts";
import { boxedText } from "../rules/screens.ts";
import { askInstalled, flag, hasFlag, type Kind, type Launch } from "./kind.ts";

const EXTENSIONS = ["pi.ts", "pi-child.mjs"].map((file) => join(PACKAGE_ROOT, "dist", file));
const APPEND = "--append-system-prompt";
const APPEND_FILE = "APPEND_SYSTEM.md";

/** The flag keeps Pi from looking for the user's file, so that is named too. */
function instructionArgs({ instructions, account, args }: Launch): string[] {
  if (!instructions) return [];
  const own = join(account, APPEND_FILE);
  return [...(existsSync(own) && !hasFlag(args, APPEND) ? [APPEND, own] : []), APPEND, instructions.file];
}

export const pi: Kind = {
  account: { variable: "PI_CODING_AGENT_DIR", usual: ".pi/agent" },
  thinkingLevels(env) {
    const listed = /thinking level: (.+)/.exec(askInstalled("pi", ["--no-extensions", "--help"], env))?.[1];
    return (listed ?? "off, minimal, low, medium, high, xhigh, max").split(/,\s*/);
  },
  tools: {
    builtIn: ["read", "bash", "edit", "write", "grep", "find", "ls", "delegate", "agents", "message"],
    others: /^[\w.*-]+$/,
  },
  forks: true,
  instructionBytes: Number.POSITIVE_INFINITY,
  // Only Pi knows whether it trusts the project's file, or what a folder named in the arguments holds.
  wouldReplaceInstructions: ({ cwd, args }) =>
    existsSync(join(cwd, ".pi", APPEND_FILE)) || hasFlag(args, "--agent-dir"),
  // Some extensions draw a prompt sign in it.
  editor: { keepsTabs: false, draft: (screen) => boxedText(screen).replace(/^[❯›>]$/, "") },
  interruptKeys: ["esc"],
  noLogin: /^\W*(?:Warning: )?No models available/m,
  command: (launch) => ({
    args: [
      ...flag("--session", launch.resume?.log),
      ...flag("--fork", launch.fork?.log),
      ...flag("--model", launch.model),
      ...flag("--thinking", launch.thinking),
      ...instructionArgs(launch),
      ...EXTENSIONS.flatMap((path) => ["-e", path]),
      ...launch.args,
    ],
    env: {
      // This also leads the daemon to the note that `pi-child.ts` leaves there.
      PI_CODING_AGENT_SESSION_DIR: launch.resume ? dirname(launch.resume.log) : join(launch.folder, "sessions"),
      // `--tools` would replace the user's own choice, so `pi-child.ts` narrows that instead.
      SHEPHERD_LAUNCH_TOOLS: JSON.stringify({
        tools: launch.tools,
        denyTools: [...launch.denyTools, ...(launch.readOnly ? ["edit", "write"] : [])],
      }),
    },
  }),
};
