import { messageOf } from "@shepherd/base/errors";
import { plainText } from "@shepherd/base/text";
import { isOnPath } from "../install.ts";
import { askInstalled, flag, type Kind, type Launch } from "./kind.ts";
import { argumentsOf, prepareSession } from "./opencode-2.ts";
import { clearResumeMarks } from "./opencode-resume.ts";

/** The editor's rows have a bar at their left, and the last names the agent. A sidebar may stand to their right. */
function draft(screen: string): string {
  const [, rows = "", edge = ""] = /((?:^ *┃.*\n)+)( *╹▀*)/m.exec(plainText(screen)) ?? [];
  const width = edge.endsWith("▀") ? edge.length : undefined;
  const lines = rows.split("\n").map((row) => row.slice(0, width).replace("┃", "").trim());
  const text = lines.slice(0, -2).join("\n").trim();
  if (/^Shell\b/.test(lines.at(-2) ?? "")) return `!${text}`;
  return /^Ask anything(…|\.\.\.)/.test(text) ? "" : text;
}

/** The last rule that matches wins, and a key that the user has too would keep its place, so ours is a new one. */
function readOnlyPermission({ env }: Launch): string {
  const own = (env.OPENCODE_PERMISSION ?? process.env.OPENCODE_PERMISSION) || "{}";
  try {
    return JSON.stringify({ ...JSON.parse(own), "edit*": "deny" });
  } catch (error) {
    throw new Error(`OPENCODE_PERMISSION is not JSON: ${messageOf(error)}`);
  }
}

function commandOfVersion1(launch: Launch) {
  return {
    args: [
      ...flag("--session", (launch.resume ?? launch.fork)?.sessionId),
      ...(launch.fork ? ["--fork"] : []),
      ...flag("-m", launch.model),
      ...launch.args,
    ],
    ...(launch.readOnly && { env: { OPENCODE_PERMISSION: readOnlyPermission(launch) } }),
  };
}

const environmentOf = ({ env }: Launch) => ({ ...process.env, ...env });
const versionOf = (launch: Launch) => askInstalled("opencode", ["--version"], environmentOf(launch));
/** Both versions are the command `opencode`. */
const isVersion2 = (launch: Launch) => Number(/(\d+)\.\d/.exec(versionOf(launch))?.[1]) >= 2;

export const opencode: Kind = {
  account: { variable: "XDG_DATA_HOME", usual: ".local/share" },
  thinkingLevels: () => [],
  forks: true,
  instructionBytes: 0,
  editor: { keepsTabs: true, draft },
  interruptKeys: ["esc", "esc"],
  // One of two that open their database together can quit. And nothing names its conversation beforehand, so the
  // daemon must see which pane is at work as that begins.
  startsInTurn: true,
  async prepare(launch, signal) {
    // Version 2 would ignore the variable that makes version 1 read-only, so a guess will not do.
    if (!versionOf(launch) && isOnPath("opencode", environmentOf(launch)))
      throw new Error("`opencode --version` failed.");
    return isVersion2(launch) ? { ...launch, sessionId: await prepareSession(launch, signal) } : launch;
  },
  preventResume: clearResumeMarks,
  command: (launch) => (isVersion2(launch) ? { args: argumentsOf(launch) } : commandOfVersion1(launch)),
};
