import type { Batch, LogReader, LogSummary, MessageStore } from "../model.ts";
import { ConversationBuilder } from "../shared/reduce/builder.ts";
import { Checkpoint } from "../shared/reduce/checkpoint.ts";
import { type State, summarise } from "../shared/reduce/state.ts";
import { unreadable } from "../shared/tail/files.ts";
import { applyChanges } from "./apply.ts";
import { type Changes, type Cursor, readChanges, START } from "./changes.ts";
import type { Session } from "./records.ts";
import type { SessionSource } from "./source.ts";
import { freshOpenCodeState, type OpenCodeState } from "./state.ts";

const VERSION = "opencode 2";

interface Saved {
  state: State<OpenCodeState>;
  stamp: number | null;
  /** Which version's copy of the session was read, and when that was last written. */
  copy: { major: Session["major"]; updatedAt: number } | null;
  /** Messages and bytes taken in, from which progress is estimated. */
  messages: number;
  bytes: number;
}

/** Follows one session, whose rows are changed in place and deleted as well as added. */
export class OpenCodeReader implements LogReader {
  readonly #source: SessionSource;
  readonly #checkpoint: Checkpoint<Saved>;
  /** The source's version when it last had nothing more to give. */
  #stampAtEnd: string | undefined;
  /** The number of messages, counted once for each catch-up. */
  #total: number | undefined;

  constructor(source: SessionSource, checkpoint: string | null, closingTool?: string) {
    this.#source = source;
    this.#checkpoint = new Checkpoint(VERSION, checkpoint, () => fresh(closingTool));
  }

  get files(): string[] {
    return this.#source.files;
  }

  get summary(): LogSummary {
    return summarise(this.#checkpoint.saved.state);
  }

  checkpoint(): string {
    return this.#checkpoint.serialize();
  }

  close(): void {
    this.#source.close();
  }

  async next(maxBytes: number): Promise<Batch | null> {
    const source = this.#source;
    try {
      const version = await source.version();
      if (version === undefined || version === this.#stampAtEnd) return null;
      const batch = await source.snapshot(() => this.#read(maxBytes));
      if (batch === null) this.#stampAtEnd = version;
      return batch ?? null;
    } catch (error) {
      throw unreadable(source.files[0] ?? "", error);
    }
  }

  #read(maxBytes: number): Batch | null {
    const source = this.#source;
    const session = source.session();
    const cursor = session && this.#cursorIn(session);
    const changes = cursor && readChanges(source, session, cursor, maxBytes);
    this.#total = changes?.more ? (this.#total ?? source.count()) : undefined;
    if (!changes) return null;
    return {
      bytes: changes.bytes,
      progress: this.#progress(changes),
      apply: (store) => this.#apply(store, cursor, changes),
    };
  }

  /** Where to go on in this copy of the session. Null if it is an older one, left over when ours was deleted. */
  #cursorIn(session: Session): Cursor | null {
    const { state, stamp, copy } = this.#checkpoint.saved;
    const { current, shells } = state.own;
    const subagents = state.turn.background.flatMap(({ kind, id }) => (kind === "subagent" ? id : []));
    if (!copy || copy.major === session.major) return { from: current, unfinished: shells, subagents, stamp };
    if ((session.time?.updated ?? 0) < copy.updatedAt) return null;
    // Messages keep their ids in the copy that an upgrade makes, so the reading goes on unless the two have diverged.
    const from = current && this.#source.keyOf(current.id);
    return from ? { ...START, from } : START;
  }

  #progress({ more, bytes, messages }: Changes): Batch["progress"] {
    if (!more) return null;
    const done = this.#checkpoint.saved.bytes + bytes;
    const share = (this.#checkpoint.saved.messages + messages.length) / (this.#total || 1);
    return { done, total: Math.ceil(done / Math.min(share, 1)) };
  }

  #apply(store: MessageStore, cursor: Cursor, changes: Changes): void {
    if (this.#checkpoint.isOutdated || cursor === START) this.#checkpoint.restart(store);
    const { saved } = this.#checkpoint;
    const { own } = saved.state;
    if (own.current && cursor.from) own.current.order = cursor.from.order;
    const added = applyChanges(new ConversationBuilder(saved.state, store), changes);
    if (added === null) {
      this.#checkpoint.restart(store);
      return;
    }
    saved.messages += added;
    saved.bytes += changes.bytes;
    saved.stamp = changes.stamp;
    saved.copy = { major: changes.session.major, updatedAt: changes.session.time?.updated ?? 0 };
  }
}

function fresh(closingTool?: string): Saved {
  return { state: freshOpenCodeState(closingTool), stamp: null, copy: null, messages: 0, bytes: 0 };
}
