import { plainText } from "@shepherd/protocol/text";
import { flag, type Kind, type Launch } from "./kind.ts";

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
  const own = JSON.parse(env.OPENCODE_PERMISSION ?? process.env.OPENCODE_PERMISSION ?? "{}");
  return JSON.stringify({ ...own, "edit*": "deny" });
}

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
  command: (launch) => ({
    args: [
      ...flag("--session", (launch.resume ?? launch.fork)?.sessionId),
      ...(launch.fork ? ["--fork"] : []),
      ...flag("-m", launch.model),
      ...launch.args,
    ],
    ...(launch.readOnly && { env: { OPENCODE_PERMISSION: readOnlyPermission(launch) } }),
  }),
};
