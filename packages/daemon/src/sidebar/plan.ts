// Decides which tokens to write, from what is wanted and what was written before.
import { isDeepStrictEqual } from "node:util";
import type { TokenPatch } from "@shepherd/herdr";
import type { Agent } from "@shepherd/protocol";
import { agentRow, workspaceRow } from "./wording.ts";

/** Tokens expire by themselves if the daemon dies. */
export const TTL_MS = 45_000;
export const RENEW_MS = 25_000;

export interface Report {
  /** A terminal id, since tokens follow a pane that moves, or a workspace id. */
  key: string;
  target: { pane_id: string } | { workspace_id: string };
  tokens: TokenPatch;
}

export type Written = Map<string, Report & { at: number }>;

export const isBlank = ({ tokens }: Report) => Object.values(tokens).every((value) => value === null);

/** What the sidebar should show for the agents of one session. */
export function wantedReports(agents: Agent[]): Report[] {
  const workspaces = Map.groupBy(agents, (agent) => agent.workspaceId);
  return [
    ...agents.map((agent) => ({ key: agent.terminalId, target: { pane_id: agent.paneId }, tokens: agentRow(agent) })),
    ...[...workspaces].map(([key, members]) => ({ key, target: { workspace_id: key }, tokens: workspaceRow(members) })),
  ].filter((report) => !isBlank(report));
}

/** Tokens to clear come first, then changes, then renewals. What Herdr shows is ignored, so its events cannot cause a loop. */
export function dueReports(wanted: Report[], written: Written, now: number): Report[] {
  const keys = new Set(wanted.map(({ key }) => key));
  const clearings = [...written.values()]
    .filter(({ key }) => !keys.has(key))
    .map(({ key, target, tokens }) => ({
      key,
      target,
      tokens: Object.fromEntries(Object.keys(tokens).map((name) => [name, null])),
    }));
  const { changed = [], ageing = [] } = Object.groupBy(wanted, ({ key, tokens }) => {
    const last = written.get(key);
    if (!last || !isDeepStrictEqual(last.tokens, tokens)) return "changed";
    return now - last.at >= RENEW_MS ? "ageing" : "fresh";
  });
  return [...clearings, ...changed, ...ageing];
}
