// What a command's own environment says about agents.
import type { Environment } from "@shepherd/base/environment";
import { HOME_VARIABLES, SESSION_VARIABLES } from "./variable-names.ts";

export function homeVariablesOf(env: Environment): Record<string, string> {
  return Object.fromEntries(HOME_VARIABLES.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

/** The conversation whose tool call started this process, where its agent says so. */
export function callingSession(env: Environment): { kind: string; sessionId: string } | undefined {
  for (const { kind, name } of SESSION_VARIABLES) {
    const sessionId = env[name];
    if (sessionId) return { kind, sessionId };
  }
  return undefined;
}
