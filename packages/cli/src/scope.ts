import { callingSession } from "@shepherd/agents/caller";
import { callerOf } from "@shepherd/client/environment";
import type { Scope } from "@shepherd/protocol/scope";

export type ScopeFlags = Omit<Scope, "caller">;

/** The scope flags, and what this process's environment says of where it runs. */
export function scopeOf({ all, session, workspace }: ScopeFlags): Scope {
  return { all, session, workspace, caller: callerOf(process.env, callingSession(process.env)?.sessionId) };
}
