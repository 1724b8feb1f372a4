import type { Batch, Ledger, LogReader, LogSummary } from "../model.ts";
import { Checkpoint } from "../reduce/checkpoint.ts";
import { Conversation } from "../reduce/conversation.ts";
import { freshState, type State, summarise } from "../reduce/state.ts";
import { unreadable } from "../tail/files.ts";
import { type Changes, readChanges, type StoredMessage } from "./changes.ts";
import { type OpenCode, type OpenCodeState, readMessage } from "./reduce.ts";
import type { Store } from "./store.ts";

const VERSION = "opencode 1";
const PLACEHOLDER_TITLE = /^(?:New|Child) session - \d{4}-/;

interface Saved {
  state: State<OpenCodeState>;
  stamp: number | null;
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
      const { state, stamp } = this.#checkpoint.saved;
      const changes = await store.snapshot(() => {
        const found = readChanges(store, state.own.current, stamp, maxBytes);
        this.#total = found?.more ? (this.#total ?? store.count()) : undefined;
        return found;
      });
      if (changes === null) this.#drained = version;
      if (!changes) return null;
      return {
        bytes: changes.bytes,
        progress: this.#progress(changes),
        apply: (ledger) => this.#apply(ledger, changes),
      };
    } catch (error) {
      throw unreadable(store.files[0] ?? "", error);
    }
  }

  #progress({ more, bytes, messages }: Changes): Batch["progress"] {
    if (!more) return null;
    const done = this.#checkpoint.saved.bytes + bytes;
    const share = (this.#checkpoint.saved.messages + messages.length) / (this.#total || 1);
    return { done, total: Math.ceil(done / Math.min(share, 1)) };
  }

  #apply(ledger: Ledger, changes: Changes): void {
    if (this.#checkpoint.isOutdated) this.#checkpoint.restart(ledger);
    const { saved } = this.#checkpoint;
    const oc = new Conversation(saved.state, ledger);
    const { session, survivor, messages, undoTo } = changes;
    oc.learn("sessionId", session.id);
    oc.learn("version", session.version);
    if (!PLACEHOLDER_TITLE.test(session.title ?? "")) oc.learn("title", session.title);
    oc.own.createdAt = session.time?.created ?? 0;

    const { own } = oc;
    const marker = JSON.stringify(session.revert ?? null);
    if (survivor !== undefined) {
      const place = survivor ? oc.recall(survivor.id) : 0;
      if (place === undefined) {
        this.#checkpoint.restart(ledger);
        return;
      }
      // An undo that cut inside the survivor has removed its later parts too.
      const cutInside = survivor && own.undo?.marker.includes(survivor.id);
      oc.moveTo(cutInside ? Math.min(place, saved.state.branch.tip) : place);
      own.current = survivor && { ...survivor, entries: [], ended: true };
      own.undo = null;
    } else if (own.undo && (own.undo.marker !== marker || messages.length > 1)) {
      oc.moveTo(own.undo.tip);
      own.undo = null;
    }

    for (const stored of messages) if (takeMessage(oc, stored)) saved.messages++;
    if (undoTo && !own.undo) undo(oc, marker, undoTo);
    saved.bytes += changes.bytes;
    saved.stamp = changes.stamp;
  }
}

/** Returns whether the message is new. */
function takeMessage(oc: OpenCode, { key, message, parts, damaged, superseded }: StoredMessage): boolean {
  const { own } = oc;
  const before = own.current;
  const current = before?.id === key.id ? before : { ...key, entries: [], ended: false };
  if (current !== before) {
    if (before) oc.mark(before.id);
    own.current = current;
    for (let left = damaged; left > 0; left--) oc.skip("damaged");
  }
  if (message) readMessage(oc, current, message, parts, superseded);
  return current !== before;
}

/** The undone messages stay stored until the next prompt, so a redo can bring them back. */
function undo(oc: OpenCode, marker: string, candidates: string[]): void {
  for (const id of candidates) {
    const place = id === "" ? 0 : oc.recall(id);
    if (place === undefined) continue;
    oc.own.undo = { marker, tip: oc.state.branch.tip };
    oc.moveTo(place);
    return;
  }
}

function fresh(): Saved {
  const state = freshState<OpenCodeState>({ current: null, createdAt: 0, shellPrompt: null, undo: null });
  return { state, stamp: null, messages: 0, bytes: 0 };
}
