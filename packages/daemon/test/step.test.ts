import { isDeepStrictEqual } from "node:util";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { allAgents, emptyState, idOf, isLeaving, openSpanOf } from "../src/agents/state.ts";
import { step } from "../src/agents/step/step.ts";
import { AgentRecord } from "../src/store/records.ts";
import { agentRecord } from "./records.ts";

const timing = { quietEndMs: 5000, stallMs: 30_000 };
const START = 1_800_000_000_000;

function deepFreeze(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const child of Object.values(value)) deepFreeze(child);
  return Object.freeze(value);
}

function paneSnapshot(agentStatus, index) {
  const { id, state, herdrSessionName, updatedAt, endedAt, lastOutcome, ...fields } = agentRecord().summary;
  return {
    fields: { ...fields, agentStatus, paneId: `w1:p${index}`, terminalId: `t${index}` },
    ...{ stateChange: 1, missedTransition: false, processes: [], terminalTitle: null, hasIntegration: true },
  };
}

function bindingTo(name) {
  const log = name && { kind: "pi", path: `/${name}.jsonl`, sessionId: null };
  return { log, by: log ? "herdr" : "none", reason: "", process: null, waitingFor: null };
}

/** Plays the runner's part, with logs that only count their messages, and checks each step on the way. */
class Model {
  state = emptyState({ timing, idSeed: "seed", watchedUntil: START });
  elapsed = 1;
  spans = new Map();
  lengths = new Map();
  credited = [];

  send(event) {
    const input = deepFreeze([this.state, event, { monotonic: this.elapsed, timestamp: START + this.elapsed }]);
    const { state, effects } = step(...input);
    expect(isDeepStrictEqual(step(...structuredClone(input)).effects, effects)).toBe(true);
    this.state = state;
    const commits = [];
    for (const { write } of effects.filter(({ type }) => type === "write")) {
      if (write.type === "saveAgent") AgentRecord.parse(write.record);
      if (write.type === "saveAgent" && write.record.summary.endedAt)
        commits.push({ agentId: write.record.summary.id });
      if (write.type === "saveSpan") this.spans.set(`${write.span.agentId} ${write.span.number}`, write.span);
      if (write.type === "messages") this.credited.push(write);
    }
    if (commits.length > 0) this.send({ type: "stored", commits });
  }

  logOf(agent) {
    const span = openSpanOf(agent);
    if (!span) return null;
    const lastSeq = this.lengths.get(span.conversationId) ?? 0;
    const others = [...this.spans.values()].filter(
      (other) =>
        other.conversationId === span.conversationId &&
        (other.agentId !== span.agentId || other.number !== span.number),
    );
    const latest = { user: 0, assistant: 0, tool_result: 0 };
    return {
      position: { tip: lastSeq, lastSeq, at: START + this.elapsed, messageCount: lastSeq, latest, summary: null },
      ...{ view: null, epoch: "1", isCurrent: true, isUnreadable: false, othersLeftAt: 0 },
      knownThrough: span.own?.through ?? 0,
      othersThrough: Math.max(0, ...others.map(({ own }) => (own && own.after < own.through ? own.through : 0))),
    };
  }

  play({ ms, action, index, statuses, log }) {
    this.elapsed += ms;
    const agent = allAgents(this.state)[index];
    if (action === "list") {
      const panes = statuses.flatMap((status, place) => (status ? paneSnapshot(status, place) : []));
      const session = { name: "default", socketPath: "/herdr.sock", upSince: 0, downSince: 0, isHung: false, panes };
      return this.send({ type: "session", session, deadPids: [] });
    }
    if (!agent) return;
    const agentId = idOf(agent);
    if (action === "bind") return this.send({ type: "bindings", bindings: [[agentId, bindingTo(log)]] });
    const id = openSpanOf(agent)?.conversationId;
    if (action === "write") this.lengths.set(id, (this.lengths.get(id) ?? 0) + 1);
    this.send({ type: isLeaving(agent) ? "lastRead" : "log", agentId, log: this.logOf(agent) });
  }
}

const move = fc.record({
  ms: fc.constantFrom(1, 200, 6000),
  action: fc.constantFrom("list", "bind", "write", "write", "read"),
  index: fc.nat(2),
  statuses: fc.array(fc.constantFrom("idle", "working", "working", "blocked", null), { minLength: 2, maxLength: 2 }),
  log: fc.constantFrom("a", "a", "b", null),
});

test("step changes no input, repeats itself, writes valid records and credits no message twice", async () => {
  let total = 0;
  await checkProperty(
    fc.property(fc.array(move, { minLength: 30, maxLength: 60 }), (moves) => {
      const model = new Model();
      for (const each of moves) model.play(each);
      const messages = model.credited.flatMap(({ conversationId, after, through }) =>
        Array.from({ length: through - after }, (_, offset) => `${conversationId} ${after + offset}`),
      );
      expect([...new Set(messages)]).toEqual(messages);
      total += messages.length;
    }),
    60,
  );
  expect(total).toBeGreaterThan(60);
});
