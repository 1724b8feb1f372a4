import type { Outcome } from "@shepherd/protocol";

/** What `notify test` sends: an outcome of no real agent, with the id 0. */
export function sampleOutcome(now: number): Outcome {
  const at = new Date(now).toISOString();
  const text = "This is a test. A real one says what the agent asks.";
  const note = { id: 0, outcome: "blocked", at, confirmed: true, text, ref: null } as const;
  return {
    ...note,
    host: null,
    agent: {
      ...{ id: "ag_test", host: null, name: "Shepherd", title: null, agent: "test", agentLabel: "Test" },
      ...{ state: "blocked", agentStatus: "blocked", paneId: "w0:p0", terminalId: "term_test" },
      ...{ tabId: "w0:t0", tabLabel: null, workspaceId: "w0", workspaceLabel: "Herdr", herdrSessionName: "default" },
      ...{ branch: null, cwd: null, foregroundCwd: null, focused: false, agentSession: null },
      ...{ updatedAt: at, endedAt: null, lastOutcome: note },
    },
  };
}
