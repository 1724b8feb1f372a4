// Questions about all kinds of agent. Importing this loads the descriptors and nothing else.
import type { Environment } from "@shepherd/base/environment";
import type { AgentDescriptor, Capabilities } from "./descriptor.ts";
import * as registry from "./registry.ts";

export const AGENTS: readonly AgentDescriptor[] = Object.values(registry);

export const KINDS: readonly string[] = AGENTS.map(({ kind }) => kind);

/** The variables that move any agent's logs. They belong to one pane or account, not to the daemon. */
export const HOME_VARIABLES: readonly string[] = [
  ...new Set(AGENTS.flatMap(({ homes }) => [homes.variable, ...(homes.otherVariables ?? [])])),
];

export function homeVariablesOf(env: Environment): Record<string, string> {
  return Object.fromEntries(HOME_VARIABLES.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

/** Undefined for the other kinds that Herdr detects. */
export function descriptorOf(kind: string): AgentDescriptor | undefined {
  return AGENTS.find((agent) => agent.kind === kind);
}

export function capabilitiesOf(kind: string): Capabilities {
  return descriptorOf(kind)?.capabilities ?? {};
}

export function labelOf(kind: string): string {
  return descriptorOf(kind)?.label ?? kind.charAt(0).toUpperCase() + kind.slice(1);
}

/** The conversation whose tool call started this process, where its agent says so. See `Capabilities.sharedServer`. */
export function callingSession(env: Environment): { kind: string; sessionId: string } | undefined {
  for (const { kind, capabilities } of AGENTS) {
    const sessionId = capabilities.sharedServer && env[capabilities.sharedServer.sessionVariable];
    if (sessionId) return { kind, sessionId };
  }
  return undefined;
}
