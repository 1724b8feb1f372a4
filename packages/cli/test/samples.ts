import type { Agent, History, Message } from "@shepherd/protocol";

const NOW = Date.parse("2026-06-01T12:00:00Z");

const minutesAgo = (minutes: number) => new Date(NOW - minutes * 60_000).toISOString();

export const screenOf = (width: number, color = false) => ({ width, wrapAt: width, color, now: NOW });

export function sampleMessage(role: Message["role"], text: string, fields: Partial<Message> = {}): Message {
  return { ref: "a1:7", role, text, timestamp: minutesAgo(role === "user" ? 5 : 2), ...fields };
}

export function sampleAgent(fields: Partial<Agent> = {}, history: Partial<History> = {}): Agent {
  return {
    id: "a1",
    name: "reviewer",
    title: null,
    agent: "codex",
    agentLabel: "Codex",
    state: "idle",
    agentStatus: "idle",
    paneId: "w1:p1",
    terminalId: "term_1",
    tabId: "w1:t1",
    workspaceId: "w1",
    tabLabel: null,
    workspaceLabel: "api",
    herdrSessionName: "default",
    branch: null,
    waitingSince: null,
    cwd: "/src/api",
    foregroundCwd: null,
    focused: false,
    agentSession: null,
    updatedAt: minutesAgo(2),
    endedAt: null,
    lastOutcome: null,
    ...fields,
    history: {
      lastUserMessage: sampleMessage("user", "Review the diff"),
      lastAssistantMessage: sampleMessage("assistant", "Two races remain."),
      lastToolResult: null,
      messageCount: 2,
      conversationId: "k3x9q0a1b",
      source: "/logs/one.jsonl",
      sessionId: "one",
      updatedAt: minutesAgo(2),
      binding: { by: "herdr", code: "herdr_report", reason: "Herdr reports this session", fix: null },
      turn: "finished",
      activity: null,
      failure: null,
      title: null,
      model: "gpt-5",
      usage: null,
      plan: [],
      background: [],
      conflicts: [],
      limits: [],
      indexing: null,
      error: null,
      ...history,
    },
  };
}
