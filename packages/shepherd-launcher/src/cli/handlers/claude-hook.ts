import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import { singleQuoted } from "@shepherd/base/shell";
import { Config } from "@shepherd/launcher-core/settings";
import { LAUNCHER_BIN } from "@shepherd/launcher-core/storage";
import { readIfPresent, realPath, rewriteUserFile } from "@shepherd/system/files";
import * as z from "zod";
import type { Handlers } from "../commands.ts";
import { type JsonPath, withAppended, withRemoved } from "../json-edit.ts";
import type { Shell } from "../shell.ts";

const LIST = ["hooks", "PreToolUse"];
const TOOLS = ["Agent", "Task"];
const OURS = /(?:shepherd-launch|cli\.mjs')\s+hook claude$/;

const Call = z.object({ tool_name: z.string(), cwd: z.string().optional() });
const Entry = z.looseObject({ hooks: z.array(z.looseObject({ command: z.string().optional() })).default([]) });
const Settings = z.looseObject({ hooks: z.looseObject({ PreToolUse: z.array(Entry).optional() }).optional() });

const REASON = [
  "Inside Herdr, delegate with the launcher, so that the user can watch the agent in a pane.",
  "Run `shepherd-launch run --name NAME --file -` with the task on standard input (a quoted heredoc),",
  "then `shepherd-launch wait NAME` in the background for its answer. See `shepherd-launch help run`.",
  "The user can turn this off with `hook: false` in launcher.yaml.",
].join(" ");

/** Wherever the launcher could not help, the native tool is left alone, or the agent would have no way to delegate. */
function shouldRedirect(shell: Shell): boolean {
  const { env } = shell;
  const off = /^(0|off|false|no)$/i.test(env.SHEPHERD_LAUNCH_HOOK ?? "") || env.SHEPHERD_LAUNCH_SPAWN === "0";
  if (off || !env.HERDR_SOCKET_PATH || !env.HERDR_PANE_ID) return false;
  try {
    const call = Call.parse(JSON.parse(readFileSync(0, "utf8")));
    const { files, limits } = new Config({ env, cwd: call.cwd ?? shell.cwd });
    const isOn = files.every(({ hook }) => hook !== false);
    return TOOLS.includes(call.tool_name) && isOn && Number(env.SHEPHERD_LAUNCH_DEPTH ?? 0) < limits.depth;
  } catch {
    return false;
  }
}

/** Where our first hook is, if there is one: its whole entry, unless the user has put others beside it. */
function findHook(text: string): { path: JsonPath; command: string | undefined } | undefined {
  const entries = Settings.parse(JSON.parse(text.trim())).hooks?.PreToolUse ?? [];
  for (const [entry, { hooks }] of entries.entries()) {
    const at = hooks.findIndex(({ command = "" }) => OURS.test(command));
    const within = hooks.length > 1 ? ["hooks", at] : [];
    if (at >= 0) return { path: [...LIST, entry, ...within], command: hooks[at]?.command };
  }
  return undefined;
}

/** The text of Claude Code's settings with our hook as `command`, or without it. Throws if they are not valid. */
export function withHook(text: string, command: string | null): string {
  const found = findHook(text);
  if (found && found.command === command) return text;
  if (found) {
    const removed = withRemoved(text, found.path);
    if (removed === text) throw new Error("a key is repeated");
    return withHook(removed, command);
  }
  if (command === null) return text;
  const added = withAppended(text, LIST, { matcher: TOOLS.join("|"), hooks: [{ type: "command", command }] });
  if (!findHook(added)) throw new Error("a key is repeated");
  return added;
}

function setInstalled(shell: Shell, flags: { json?: boolean }, installed: boolean): void {
  const path = realPath(join(shell.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json"));
  const stored = readIfPresent(path);
  const before = stored?.trim() ? stored : "{}\n";
  let after: string;
  try {
    after = withHook(before, installed ? `${singleQuoted(LAUNCHER_BIN)} hook claude` : null);
  } catch {
    throw new ShepherdError("invalid_file", `${path} is not valid settings, and was left alone. Repair it first.`);
  }
  if (after !== before) rewriteUserFile(path, after);
  shell.print(flags, { installed, path }, () => `The hook is ${installed ? "now" : "no longer"} in ${path}.`);
}

export const handlers = (shell: Shell): Handlers => ({
  "hook install": (flags) => setInstalled(shell, flags, true),
  "hook uninstall": (flags) => setInstalled(shell, flags, false),
  "hook claude"() {
    const hookSpecificOutput = {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: REASON,
    };
    if (shouldRedirect(shell)) shell.print({ json: true }, { hookSpecificOutput }, () => "");
  },
});
