import { messageOf } from "@shepherd/base/errors";
import { plainText } from "@shepherd/base/text";
import { isOnPath } from "@shepherd/system/files";
import { askInstalled, flag } from "../shared/launch/command-line.ts";
import type { ChildLaunch, Launch } from "../shared/launch/launch.ts";
import { modelInUse } from "./launch-model.ts";
import { clearResumeMarks } from "./launch-resume.ts";
import { argumentsOf, prepareSession } from "./launch-v2.ts";

/** The editor's rows have a bar at their left, and the last names the agent. A sidebar may stand to their right. */
function draft(screen: string): string {
  const [, rows = "", edge = ""] = /((?:^ *┃.*\n)+)( *╹▀*)/m.exec(plainText(screen)) ?? [];
  const width = edge.endsWith("▀") ? edge.length : undefined;
  const lines = rows.split("\n").map((row) => row.slice(0, width).replace("┃", "").trim());
  const text = lines.slice(0, -2).join("\n").trim();
  if (/^Shell\b/.test(lines.at(-2) ?? "")) return `!${text}`;
  return /^Ask anything(…|\.\.\.)/.test(text) ? "" : text;
}

/** The last rule that matches wins, and a key that the user also has would keep its earlier place, so ours is new. */
function readOnlyPermission({ env }: ChildLaunch): string {
  const own = (env.OPENCODE_PERMISSION ?? process.env.OPENCODE_PERMISSION) || "{}";
  try {
    return JSON.stringify({ ...JSON.parse(own), "edit*": "deny" });
  } catch (error) {
    throw new Error(`OPENCODE_PERMISSION is not JSON: ${messageOf(error)}`);
  }
}

function commandOfVersion1(child: ChildLaunch) {
  return {
    args: [
      ...flag("--session", (child.resume ?? child.fork)?.sessionId),
      ...(child.fork ? ["--fork"] : []),
      ...flag("-m", child.model),
      ...child.args,
    ],
    ...(child.readOnly && { env: { OPENCODE_PERMISSION: readOnlyPermission(child) } }),
  };
}

const environmentOf = ({ env }: ChildLaunch) => ({ ...process.env, ...env });
const versionOf = (child: ChildLaunch) => askInstalled("opencode", ["--version"], environmentOf(child));
/** Both versions are the command `opencode`. */
const isVersion2 = (child: ChildLaunch) => Number(/(\d+)\.\d/.exec(versionOf(child))?.[1]) >= 2;

export const launch: Launch = {
  modelInUse,
  forks: true,
  maxInstructionBytes: 0,
  editor: { keepsTabs: true, edge: /^\s*╹\s*[─━▀]{20,}\s*$/, draft },
  interruptKeys: ["esc", "esc"],
  // If two open their database at once, one can quit. Also, version 1 cannot be given a session id, so the daemon
  // must see which pane is at work when the session appears.
  startsOneAtATime: true,
  async prepare(child, signal) {
    // Version 2 would ignore the variable that makes version 1 read-only, so the version must be known.
    if (!versionOf(child) && isOnPath("opencode", environmentOf(child)))
      throw new Error("`opencode --version` failed.");
    return isVersion2(child) ? { ...child, sessionId: await prepareSession(child, signal) } : child;
  },
  preventResume: clearResumeMarks,
  command: (child) => (isVersion2(child) ? { args: argumentsOf(child) } : commandOfVersion1(child)),
  login: { folder: ".local/share/opencode", files: ["auth.json", "opencode.db"], variables: [] },
  skillFolders: { user: ".config/opencode" },
  rank: { default: 5, coding: 4, review: 4, planning: 5, recon: 2, research: 4 },
};
