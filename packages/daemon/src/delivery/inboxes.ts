import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { isDeepStrictEqual } from "node:util";
import type { Clock } from "@shepherd/base/clock";
import { ShepherdError } from "@shepherd/base/errors";
import type { Outcome } from "@shepherd/protocol";
import type { Recipients } from "../agents/runner/commits.ts";
import { paneOf } from "../agents/state.ts";
import { outcomeView } from "../agents/view.ts";
import { type PaneLocation, paneLocation, type ResolvedScope } from "../panes/location.ts";
import type { Inbox, StoredOutcome } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { isHeldBy, ownsWorkspaceOf, paneOfInbox, receives, scopeOfInbox, wants } from "./rules.ts";

/** Each kind of holder may have this many, so that a script's named inboxes never crowd out those of panes. */
const MAX_INBOXES = 1000;
/** A read keeps an inbox from expiring, but that is written down at most this often. */
const NOTE_USE_MS = 60_000;

/** Every inbox, whether a command or an owner holds it. A `change` is announced once it has been stored. */
export class Inboxes extends EventEmitter<{ change: [] }> implements Recipients {
  readonly #store: Store;
  readonly #clock: Clock;
  #all: Inbox[];

  constructor(store: Store, clock: Clock) {
    super();
    // Every connected extension listens.
    this.setMaxListeners(0);
    this.#store = store;
    this.#clock = clock;
    this.#all = store.inboxes.all();
  }

  get all(): readonly Inbox[] {
    return this.#all;
  }

  heldBy(holder: Inbox["holder"]): Inbox[] {
    return this.#all.filter((inbox) => isHeldBy(inbox, holder));
  }

  /** The inbox of whoever owns this pane's workspace. */
  ownerOf(pane: PaneLocation): Inbox | undefined {
    return this.#all.find((inbox) => ownsWorkspaceOf(inbox, pane));
  }

  unread(inbox: Inbox, limit: number): { outcomes: Outcome[]; unread: number } {
    const { inboxes } = this.#store;
    return { outcomes: inboxes.unread(inbox.id, limit).map(outcomeView), unread: inboxes.countUnread(inbox.id) };
  }

  /** It runs inside the runner's transaction, so it emits no `change`. Streams hear of it from the runner afterwards. */
  deliver(outcome: StoredOutcome, socketPath: string): void {
    for (const inbox of this.#all)
      if (receives(inbox, outcome, socketPath)) this.#store.inboxes.add(inbox.id, outcome.id);
  }

  /** Other inboxes keep every outcome, but an owner must not be woken for a question that has been answered. */
  withdrawBlocks(agentId: string): void {
    const { inboxes } = this.#store;
    for (const { id, holder } of this.#all) {
      if (holder.kind === "owner") inboxes.acknowledge(id, inboxes.unreadBlocks(id, agentId));
    }
  }

  /** A reader's inbox for a scope. A new one starts with the outcomes that are kept from the timestamp `since` on. */
  open(holder: Inbox["holder"], scope: ResolvedScope | null, since: number): Inbox {
    const existing = this.heldBy(holder).find((inbox) => isDeepStrictEqual(inbox.scope, scope));
    if (existing) return existing;
    const inbox = this.#create(holder, scope);
    this.#change(() => {
      this.#store.inboxes.save(inbox);
      for (const outcome of this.#store.outcomes.after(0, scopeOfInbox(inbox), since)) {
        if (Date.parse(outcome.at) >= since) this.#addIfWanted(inbox, outcome);
      }
    });
    return inbox;
  }

  claim(pane: PaneLocation): void {
    const holder = { kind: "owner", pane } as const;
    this.move(this.heldBy(holder)[0] ?? this.#create(holder, null), pane);
  }

  /** Moves an inbox with its pane. An owner replaces the one that it finds there, and takes over what that left unread. */
  move(inbox: Inbox, pane: PaneLocation): void {
    if (inbox.holder.kind === "name") return;
    const { inboxes } = this.#store;
    const moved: Inbox = { ...inbox, holder: { kind: inbox.holder.kind, pane }, usedAt: this.#clock.now() };
    const replaced = inbox.holder.kind === "owner" ? this.ownerOf(pane) : undefined;
    this.#change(() => {
      inboxes.save(moved);
      if (!replaced || replaced.id === inbox.id) return;
      for (const outcome of inboxes.unread(replaced.id)) this.#addIfWanted(moved, outcome);
      inboxes.remove(replaced.id);
    });
  }

  /** Acknowledges either these outcomes, or all up to this one. */
  acknowledge(inbox: Inbox, ids: number[] | number): void {
    this.#change(() => {
      this.#store.inboxes.acknowledge(inbox.id, ids);
      this.#store.inboxes.save({ ...inbox, usedAt: this.#clock.now() });
    });
  }

  /** `shownThrough` is the last outcome that the reader was given, if this read counts for `--ack shown`. */
  noteRead(inbox: Inbox, shownThrough = inbox.shownThrough): void {
    if (inbox.shownThrough === shownThrough && this.#clock.now() - inbox.usedAt <= NOTE_USE_MS) return;
    this.#change(() => this.#store.inboxes.save({ ...inbox, shownThrough, usedAt: this.#clock.now() }));
  }

  remove(inbox: Inbox): void {
    this.#change(() => this.#store.inboxes.remove(inbox.id));
  }

  /** Removes the inboxes that were last used before this time, but for those of owners and of panes with an agent. */
  expire(before: number): void {
    const occupied = new Set(this.#store.agents.live().map(({ summary }) => summary.terminalId));
    for (const inbox of this.#all) {
      const { holder, usedAt } = inbox;
      const isAbandoned = holder.kind === "name" || (holder.kind === "pane" && !occupied.has(holder.pane.terminalId));
      if (isAbandoned && usedAt < before) this.remove(inbox);
    }
  }

  #addIfWanted(inbox: Inbox, outcome: StoredOutcome): void {
    const pane = paneOfInbox(inbox);
    // The ids in an old outcome may all have changed since, through a move and a handoff.
    const record = pane && this.#store.agents.find(outcome.agent.id);
    const source = record ? paneOf(record) : paneLocation(pane?.socketPath ?? "", outcome.agent);
    if (wants(inbox, outcome, source)) this.#store.inboxes.add(inbox.id, outcome.id);
  }

  #create(holder: Inbox["holder"], scope: ResolvedScope | null): Inbox {
    const alike = this.#all.filter((inbox) => inbox.holder.kind === holder.kind).sort((a, b) => a.usedAt - b.usedAt);
    const [leastUsed] = alike;
    if (leastUsed && alike.length >= MAX_INBOXES) {
      if (leastUsed.holder.kind === "name") {
        const advice = `Use a name again, or remove one with \`shepherd inbox --remove --as NAME\`.`;
        const message = `There are ${MAX_INBOXES} named inboxes; "${leastUsed.holder.name}" has been unused longest.`;
        throw new ShepherdError("too_many_inboxes", `${message} ${advice}`);
      }
      // Nobody has this many panes open at once, so the one that was used longest ago has closed.
      this.remove(leastUsed);
    }
    return { id: randomUUID(), holder, scope, usedAt: this.#clock.now() };
  }

  #change(write: () => void): void {
    this.#store.transaction(write);
    this.#all = this.#store.inboxes.all();
    this.emit("change");
  }
}
