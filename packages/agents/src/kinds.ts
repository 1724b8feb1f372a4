// Questions about all kinds of agent. Importing this loads the descriptors and nothing else.
import type { AgentDescriptor, Capabilities } from "./descriptor.ts";
import * as registry from "./registry.ts";

export const AGENTS: readonly AgentDescriptor[] = Object.values(registry);

export const KINDS: readonly string[] = AGENTS.map(({ kind }) => kind);

/** The variables that move any agent's logs. They belong to one pane or account, not to the daemon. */
export const HOME_VARIABLES: readonly string[] = [
  ...new Set(AGENTS.flatMap(({ homes }) => [homes.variable, ...(homes.otherVariables ?? [])])),
];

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
