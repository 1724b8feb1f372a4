import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { PACKAGE_ROOT } from "../processes.ts";
import { flag, type Kind, type Launch } from "./kind.ts";

const EXTENSIONS = ["pi.ts", "pi-child.mjs"].map((file) => join(PACKAGE_ROOT, "dist", file));
const USUAL_TOOLS = ["read", "bash", "edit", "write"];
const LAUNCHER_TOOLS = ["delegate", "agents", "message"];
const FROM_CLAUDE = /^(Read|Bash|Edit|Write|Grep|Glob|LS)$/;

const named = (tool: string) => (FROM_CLAUDE.test(tool) ? tool.toLowerCase().replace("glob", "find") : tool);

/** Always as a list of what is allowed, since older releases cannot deny. That list filters extensions' tools too. */
function toolsOf({ tools, denyTools, readOnly }: Launch): string[] {
  const denied = [...denyTools.map(named), ...(readOnly ? ["edit", "write"] : [])];
  if (!tools && denied.length === 0) return [];
  const allowed = [...(tools?.map(named) ?? USUAL_TOOLS), ...LAUNCHER_TOOLS].filter((tool) => !denied.includes(tool));
  return allowed.length > 0 ? ["--tools", allowed.join(",")] : ["--no-tools"];
}

export const pi: Kind = {
  account: { variable: "PI_CODING_AGENT_DIR", usual: ".pi/agent" },
  thinking: ["off", "minimal", "low", "medium", "high", "xhigh", "max"],
  limitsTools: true,
  forks: true,
  instructionBytes: Number.POSITIVE_INFINITY,
  keepsTabs: false,
  interruptKeys: ["esc"],
  command: (launch) => ({
    args: [
      ...flag("--session", launch.resume?.log),
      ...flag("--fork", launch.fork?.log),
      ...flag("--model", launch.model),
      ...flag("--thinking", launch.thinking),
      ...toolsOf(launch),
      ...flag("--append-system-prompt", launch.instructions?.file),
      ...EXTENSIONS.filter((path) => existsSync(path)).flatMap((path) => ["-e", path]),
    ],
    // This also leads the daemon to the note that `pi-child.ts` leaves there.
    env: { PI_CODING_AGENT_SESSION_DIR: launch.resume ? dirname(launch.resume.log) : join(launch.folder, "sessions") },
  }),
};
