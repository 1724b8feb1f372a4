import type { WideScope } from "@shepherd/client/hosts/wide-request";
import * as z from "zod";
import { ask } from "../ask.ts";
import { type ScopeFlags, scopeOf } from "../scope.ts";

const ThreadMeta = z.object({ threadId: z.string().min(1) });

/**
 * The call's own scope, then the server's flags, then the caller's workspace. Codex gives its servers no pane
 * variables, but names its thread in each call, and the agent whose log that is has a workspace.
 */
export async function scopeOfCall(call: ScopeFlags, defaults: ScopeFlags, meta: unknown): Promise<WideScope> {
  const given = [call, defaults].find(({ all, session, workspace, host }) => all || session || workspace || host);
  const scope = scopeOf(given ?? {});
  const threadId = ThreadMeta.safeParse(meta).data?.threadId;
  if (!threadId || scope.all || scope.session || scope.host) return scope;
  const { agents } = await ask("agent/list", { scope: { all: true } });
  const own = agents.find(({ history }) => history.sessionId === threadId);
  if (own) return { session: own.herdrSessionName, workspace: scope.workspace ?? own.workspaceId };
  return { ...scope, caller: scope.caller && { ...scope.caller, sessionId: threadId } };
}
