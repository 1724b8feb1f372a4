import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { ShepherdError } from "@shepherd/base/errors";
import type { Outcome } from "@shepherd/protocol";
import { type Area, type Seat, seatOf } from "../agents/area.ts";
import type { Changes } from "../changes.ts";
import type { InboxStore } from "../store/inbox-store.ts";
import type { OutcomeStore } from "../store/outcome-store.ts";
import { areaOf, type Inbox, isFor, isHeldBy, ownsWorkspaceOf, receives } from "./rules.ts";

/** Of names and of panes alike. They are counted apart, so that a script's names never take a pane's place. */
const MAX_INBOXES = 1000;
/** A read keeps an inbox from expiring, and is written down no more often than this. */
const USE_NOTED_MS = 60_000;
const PAGE = 500;

/** Every inbox, whether a command or a Pi holds it. Each change is stored before it shows. */
export class Inboxes {
  readonly #store: InboxStore;
  readonly #outcomes: OutcomeStore;
  readonly #changes: Changes;
  readonly #seatOfAgent: (agentId: string) => Seat | undefined;
  #all: Inbox[];

  constructor(
    store: InboxStore,
    outcomes: OutcomeStore,
    changes: Changes,
    seatOfAgent: (agentId: string) => Seat | undefined,
  ) {
    this.#seatOfAgent = seatOfAgent;
    this.#store = store;
    this.#outcomes = outcomes;
    this.#changes = changes;
    this.#all = store.all();
  }

  get all(): readonly Inbox[] {
    return this.#all;
  }

  heldBy(holder: Inbox["holder"]): Inbox[] {
    return this.#all.filter((inbox) => isHeldBy(inbox, holder));
  }

  ownerOf(seat: Seat): Inbox | undefined {
    return this.#all.find((inbox) => ownsWorkspaceOf(inbox, seat));
  }

  /** Called inside the transaction that stores the outcome. */
  deliver(outcome: Outcome, socketPath: string): void {
    for (const inbox of this.#all) if (receives(inbox, outcome, socketPath)) this.#store.add(inbox.id, outcome.id);
  }

  /** A reader's inbox for an area. A new one starts with the outcomes kept from after `since`. */
  open(holder: Inbox["holder"], area: Area | null, since: number): Inbox {
    const existing = this.heldBy(holder).find((inbox) => isDeepStrictEqual(inbox.area, area));
    if (existing && Date.now() - existing.usedAt > USE_NOTED_MS) this.acknowledge(existing, []);
    if (existing) return existing;
    const inbox = this.#create(holder, area);
    const socketPath = holder.kind === "name" ? "" : holder.seat.socketPath;
    this.#change(() => {
      this.#store.save(inbox);
      for (let page = this.#page(inbox, 0); page.length > 0; page = this.#page(inbox, page.at(-1)?.id ?? 0)) {
        const wanted = page.filter(
          (outcome) => Date.parse(outcome.at) >= since && this.#isStillFor(inbox, outcome, socketPath),
        );
        for (const outcome of wanted) this.#store.add(inbox.id, outcome.id);
      }
    });
    return inbox;
  }

  claim(seat: Seat): void {
    const holder = { kind: "owner", seat } as const;
    this.reseat(this.heldBy(holder)[0] ?? this.#create(holder, null), seat);
  }

  /** Moves an inbox with its pane. An owner replaces the one that it finds there, and takes over what that left unread. */
  reseat(inbox: Inbox, seat: Seat): void {
    if (inbox.holder.kind === "name") return;
    const moved: Inbox = { ...inbox, holder: { kind: inbox.holder.kind, seat }, usedAt: Date.now() };
    const replaced = inbox.holder.kind === "owner" ? this.ownerOf(seat) : undefined;
    this.#change(() => {
      this.#store.save(moved);
      if (!replaced || replaced.id === inbox.id) return;
      const inherited = this.#store
        .unread(replaced.id)
        .filter((outcome) => this.#isStillFor(moved, outcome, seat.socketPath));
      for (const outcome of inherited) this.#store.add(moved.id, outcome.id);
      this.#store.remove(replaced.id);
    });
  }

  remove(inbox: Inbox): void {
    this.#change(() => this.#store.remove(inbox.id));
  }

  unread(inbox: Inbox, limit: number): { outcomes: Outcome[]; unread: number } {
    return { outcomes: this.#store.unread(inbox.id, limit), unread: this.#store.countUnread(inbox.id) };
  }

  /** Either these outcomes, or all up to this one. */
  acknowledge(inbox: Inbox, ids: number[] | number): void {
    this.#change(() => {
      this.#store.acknowledge(inbox.id, ids);
      this.#store.save({ ...inbox, usedAt: Date.now() });
    });
  }

  /** The ids in an old outcome may all have changed since, through a move and a handoff. */
  #isStillFor(inbox: Inbox, outcome: Outcome, socketPath: string): boolean {
    return isFor(inbox, outcome, this.#seatOfAgent(outcome.agent.id) ?? seatOf(socketPath, outcome.agent));
  }

  #page(inbox: Inbox, after: number): Outcome[] {
    return this.#outcomes.after(after, areaOf(inbox), PAGE);
  }

  #create(holder: Inbox["holder"], area: Area | null): Inbox {
    const alike = this.#all.filter((inbox) => inbox.holder.kind === holder.kind).sort((a, b) => a.usedAt - b.usedAt);
    const [idlest] = alike;
    if (idlest && alike.length >= MAX_INBOXES) {
      if (idlest.holder.kind === "name") {
        const advice = `Use a name again, or remove one with \`shepherd inbox --remove --as NAME\`.`;
        const message = `There are ${MAX_INBOXES} named inboxes; "${idlest.holder.name}" has been unused longest.`;
        throw new ShepherdError("too_many_inboxes", `${message} ${advice}`);
      }
      // So many panes are never open at once, so this one has closed.
      this.remove(idlest);
    }
    return { id: randomUUID(), holder, area, usedAt: Date.now() };
  }

  #change(write: () => void): void {
    this.#store.transaction(write);
    this.#all = this.#store.all();
    this.#changes.emit("inbox");
  }
}
