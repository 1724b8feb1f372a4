import { isHerdrError } from "@shepherd/herdr";
import type { Fleet } from "../agents/fleet.ts";

const TIMEOUT_MS = 1000;

/**
 * The visible text of an agent's pane: empty when Herdr refuses to give it, and null when Herdr does not answer.
 * `visible` leaves the pane untouched, while Herdr's `recent` sources would scroll a full-screen agent.
 */
export async function readScreen(fleet: Fleet, agentId: string): Promise<string | null> {
  const record = fleet.find(agentId)?.record;
  const session = record && fleet.sessions.get(record.socketPath);
  if (!session || session.isHung) return null;
  try {
    const params = { pane_id: record.summary.paneId, source: "visible" } as const;
    return (await session.client.call("pane.read", params, { timeoutMs: TIMEOUT_MS })).text;
  } catch (error) {
    return isHerdrError(error, "invalid_request") ? "" : null;
  }
}
