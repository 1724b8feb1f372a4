import type { Batch, Ledger, LogReader, LogSummary } from "../model.ts";
import { Checkpoint } from "../shared/reduce/checkpoint.ts";
import { Conversation } from "../shared/reduce/conversation.ts";
import { type State, summarise } from "../shared/reduce/state.ts";
import { unreadable } from "../shared/tail/files.ts";
import { applyChanges } from "./apply.ts";
import { type Changes, type Position, readChanges, START } from "./changes.ts";
import type { Session } from "./records.ts";
import { freshOpenCodeState, type OpenCodeState } from "./state.ts";
import type { Store } from "./store.ts";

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
  readonly #store: Store;
  readonly #checkpoint: Checkpoint<Saved>;
  /** The store's version when it last had nothing more to give. */
  #drained: string | undefined;
  /** The number of messages, counted once for each catch-up. */
  #total: number | undefined;

  constructor(store: Store, checkpoint: string | null) {
    this.#store = store;
    this.#checkpoint = new Checkpoint(VERSION, checkpoint, fresh);
  }

  get files(): string[] {
    return this.#store.files;
  }

  get summary(): LogSummary {
    return summarise(this.#checkpoint.saved.state);
  }

  checkpoint(): string {
    return this.#checkpoint.serialize();
  }

  close(): void {
    this.#store.close();
  }

  async next(maxBytes: number): Promise<Batch | null> {
    const store = this.#store;
    try {
      const version = await store.version();
      if (version === undefined || version === this.#drained) return null;
      const batch = await store.snapshot(() => this.#read(maxBytes));
      if (batch === null) this.#drained = version;
      return batch ?? null;
    } catch (error) {
      throw unreadable(store.files[0] ?? "", error);
    }
  }

  #read(maxBytes: number): Batch | null {
    const store = this.#store;
    const session = store.session();
    const position = session && this.#positionIn(session);
    const changes = position && readChanges(store, session, position, maxBytes);
    this.#total = changes?.more ? (this.#total ?? store.count()) : undefined;
    if (!changes) return null;
    return {
      bytes: changes.bytes,
      progress: this.#progress(changes),
      apply: (ledger) => this.#apply(ledger, position, changes),
    };
  }

  /** Where to go on in this copy of the session. Null if it is an older one, left over when ours was deleted. */
  #positionIn(session: Session): Position | null {
    const { state, stamp, copy } = this.#checkpoint.saved;
    const { current, shells } = state.own;
    const subagents = state.turn.background.flatMap(({ kind, id }) => (kind === "subagent" ? id : []));
    if (!copy || copy.major === session.major) return { from: current, unsettled: shells, subagents, stamp };
    if ((session.time?.updated ?? 0) < copy.updatedAt) return null;
    // Messages keep their ids in the copy that an upgrade makes, so the reading goes on unless the two have diverged.
    const from = current && this.#store.keyOf(current.id);
    return from ? { ...START, from } : START;
  }

  #progress({ more, bytes, messages }: Changes): Batch["progress"] {
    if (!more) return null;
    const done = this.#checkpoint.saved.bytes + bytes;
    const share = (this.#checkpoint.saved.messages + messages.length) / (this.#total || 1);
    return { done, total: Math.ceil(done / Math.min(share, 1)) };
  }

  #apply(ledger: Ledger, position: Position, changes: Changes): void {
    if (this.#checkpoint.isOutdated || position === START) this.#checkpoint.restart(ledger);
    const { saved } = this.#checkpoint;
    const { own } = saved.state;
    if (own.current && position.from) own.current.order = position.from.order;
    const added = applyChanges(new Conversation(saved.state, ledger), changes);
    if (added === null) {
      this.#checkpoint.restart(ledger);
      return;
    }
    saved.messages += added;
    saved.bytes += changes.bytes;
    saved.stamp = changes.stamp;
    saved.copy = { major: changes.session.major, updatedAt: changes.session.time?.updated ?? 0 };
  }
}

function fresh(): Saved {
  return { state: freshOpenCodeState(), stamp: null, copy: null, messages: 0, bytes: 0 };
}
