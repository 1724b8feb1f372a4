import { callingSession } from "@shepherd/agents/caller";
import { callerOf } from "@shepherd/client/environment";
import type { WideScope } from "@shepherd/client/hosts/wide-request";

export type ScopeFlags = Omit<WideScope, "caller">;

/** The scope flags, and what this process's environment says of where it runs. */
export function scopeOf({ all, session, workspace, host }: ScopeFlags): WideScope {
  return { all, session, workspace, host, caller: callerOf(process.env, callingSession(process.env)?.sessionId) };
}
