import { newTracker } from "../src/agents/outcomes/rules.ts";

/** A stored agent with plain values in every field that a test does not give. */
export function agentRecord(summary = {}, fields = {}) {
  return {
    summary: {
      ...{ id: "ag_0", name: null, agent: "pi", state: "idle", agentStatus: "idle", herdrSessionName: "default" },
      ...{ paneId: "w1:p1", terminalId: "t1", tabId: "w1:t1", workspaceId: "w1", cwd: null, foregroundCwd: null },
      ...{ focused: false, agentSession: null, updatedAt: new Date(0).toISOString(), endedAt: null, lastOutcome: null },
      ...summary,
    },
    ...{ socketPath: "/herdr.sock", firstSeenAt: 0, joinsAfter: 0, formerPaneIds: [], binding: null },
    tracker: newTracker(0, false),
    ...fields,
  };
}
