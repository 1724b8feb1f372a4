import { logsOf, MemoryStore } from "../../src/index.ts";
import { KINDS } from "../../src/kinds.ts";

const LOGS = new Map(await Promise.all(KINDS.map(async (kind) => [kind, await logsOf(kind)] as const)));
const openLog = (location, checkpoint) => LOGS.get(location.kind).open(location, checkpoint);

/** Reads a log as the daemon does: a batch at a time, and after a restart from the last checkpoint. */
export class Follower {
  store;
  location;
  reader;
  /** All the input that has been handed out. */
  bytes = 0;

  constructor(location, store = new MemoryStore(), checkpoint = null) {
    this.location = { sessionId: null, ...location };
    this.store = store;
    this.reader = openLog(this.location, checkpoint);
  }

  async catchUp(maxBytes = 1 << 20, restartAfterEachBatch = false) {
    for (let batch = await this.reader.next(maxBytes); batch; batch = await this.reader.next(maxBytes)) {
      batch.apply(this.store);
      this.bytes += batch.bytes;
      if (restartAfterEachBatch) this.restart();
    }
    return this;
  }

  restart() {
    const checkpoint = this.reader.checkpoint();
    this.reader.close();
    this.reader = openLog(this.location, checkpoint);
    return this;
  }

  get summary() {
    return this.reader.summary;
  }

  get lines() {
    return this.store.entries.map(lineOf);
  }

  /** Such as `completed inferred: The answer`. */
  get endings() {
    return [...this.store.finalEndings, this.summary.ending].filter(Boolean).map((ending) => {
      const marks = [!ending.explicit && "inferred", ending.inherited && "inherited", ending.held && "held"];
      return `${[ending.outcome, ...marks.filter(Boolean)].join(" ")}: ${ending.text ?? this.store.get(ending.seq)?.text ?? ""}`;
    });
  }

  get result() {
    return { entries: this.store.entries, finalEndings: this.store.finalEndings, summary: this.summary };
  }
}

export function lineOf({ role, text, toolName, input, isError }) {
  return role === "tool_result"
    ? `${toolName}(${input ?? ""})${isError ? " failed" : ""}: ${text}`
    : `${role}: ${text}`;
}

export async function readOnce(location) {
  const follower = await new Follower(location).catchUp();
  follower.reader.close();
  return follower;
}

/** A clock for fixtures: a second for each record. */
export function ticker(start = Date.UTC(2027, 0, 2, 9)) {
  let ticks = 0;
  return () => new Date(start + 1000 * ticks++).toISOString();
}
