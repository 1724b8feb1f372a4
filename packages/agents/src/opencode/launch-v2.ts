// OpenCode 2 takes no flag for a model, a fork or a permission. They belong to a session, which is set up beforehand.
import { execFile } from "node:child_process";
import { isDeepStrictEqual, promisify } from "node:util";
import * as z from "zod";
import { hasFlag } from "../shared/launch/command-line.ts";
import type { ChildLaunch } from "../shared/launch/launch.ts";
import { clearResumeMarks } from "./launch-resume.ts";

const API_TIMEOUT_MS = 120_000;
/**
 * A session's own rules come after the user's and the agent's, and pass to its subagents and forks. Unlike a variable,
 * they also hold if another server goes on with the session.
 */
const DENY_EDITS = { action: "edit", resource: "*", effect: "deny" };

const Session = z.object({
  data: z.object({
    id: z.string(),
    location: z.object({ directory: z.string() }),
    permissions: z.array(z.object({ action: z.string(), resource: z.string(), effect: z.string() })).default([]),
  }),
});

/**
 * A server of its own, unless the profile names one. The shared server has another pane's variables and account, and
 * would go on working after the child's pane had closed.
 */
function serverArgs({ args }: ChildLaunch): string[] {
  const at = args.findIndex((arg) => hasFlag([arg], "--server"));
  return at < 0 ? ["--standalone"] : args.slice(at, at + (args[at] === "--server" ? 2 : 1));
}

function modelOf(name: string) {
  const [, providerID, id, variant] = /^([^/]+)\/([^#]+)(?:#(.+))?$/.exec(name) ?? [];
  if (!id) throw new Error(`OpenCode takes a model as PROVIDER/MODEL, and ${name} is not one.`);
  return { providerID, id, variant };
}

/** Creates, forks or finds the child's session, and returns its id. */
export async function prepareSession(child: ChildLaunch, signal: AbortSignal): Promise<string> {
  const { cwd, fork, resume, readOnly } = child;
  const model = child.model && !resume ? modelOf(child.model) : undefined;
  const id = `ses_${child.sessionId.replaceAll("-", "")}`;
  const source = resume ?? fork;
  // A session that does not exist is created at its first prompt.
  if (!source && !model && !readOnly) return id;

  async function api(operation: string, sessionId: string | null, body?: object): Promise<string> {
    const args = ["api", ...serverArgs(child), operation];
    if (sessionId) args.push("--param", `sessionID=${sessionId}`);
    if (body) args.push("--data", JSON.stringify(body));
    const options = { cwd, env: { ...process.env, ...child.env }, timeout: API_TIMEOUT_MS, signal };
    const { stdout } = await promisify(execFile)("opencode", args, options).catch(({ stdout, stderr, message }) => {
      throw new Error(`OpenCode's ${operation} failed: ${`${stdout ?? ""} ${stderr ?? ""}`.trim() || message}`);
    });
    return stdout;
  }

  if (!source) {
    await api("session.create", null, {
      id,
      location: { directory: cwd },
      model,
      permissions: readOnly ? [DENY_EDITS] : [],
    });
    return id;
  }
  const found = await (resume ? api("session.get", source.sessionId) : api("session.fork", source.sessionId, {}));
  const { data: session } = Session.parse(JSON.parse(found));
  if (readOnly && !isDeepStrictEqual(session.permissions.at(-1), DENY_EDITS)) {
    await api("session.update", session.id, { permissions: [...session.permissions, DENY_EDITS] });
  }
  if (model) await api("session.switchModel", session.id, { model });
  // A fork stays in its parent's folder, wherever its terminal starts.
  if (!resume && session.location.directory !== cwd) {
    await api("session.move", session.id, { directory: cwd });
    // The move is carried out ahead of the first prompt, and until then counts as an unfinished turn.
    clearResumeMarks(source.log, session.id);
  }
  return session.id;
}

/** `child.sessionId` must be what `prepareSession` returned. */
export function argumentsOf(child: ChildLaunch): string[] {
  const server = hasFlag(child.args, "--server", "--standalone") ? [] : serverArgs(child);
  return [...server, "--session", child.sessionId, ...child.args];
}
