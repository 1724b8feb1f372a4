import { buildSessionContext, type ExtensionAPI, type ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Outcome } from "@shepherd/protocol";
import { oncePerProcess, oncePerSession } from "../shared.ts";
import { renderCard } from "./card.ts";
import { type DeliveryEvent, NOTHING_SENT, needsWake, nextDeliveryState, type SentUpdate } from "./delivery.ts";
import { createIdleGate } from "./idle-gate.ts";
import { type Update, WAKE_TYPE, wakeIdsIn, wakeMessage, wakeOf } from "./message.ts";

// A wake waits this long, so that updates which arrive together share one turn.
const GATHER_MS = 30;
const RECHECK_MS = 100;

/** A source of updates, such as the daemon's inbox. It must keep each update until that is acknowledged. */
export interface WakeSource {
  name: string;
  /** Tells the model how to learn more. It is not marked as untrusted, so it must hold no agent's text. */
  hint: string;
  /** The unacknowledged updates, or undefined while the source cannot tell. */
  pending(): Update[] | undefined;
  /** This is called again after every `changed()`, until the source stops listing these ids. */
  acknowledge(ids: string[]): void;
  /** Whether this source reports on the outcome itself, so that it need not wake Pi as well. */
  covers?(outcome: Outcome): boolean;
  /** True for the moment in which it cannot yet say what it covers. Nothing is sent until it calls `changed()`. */
  isStarting?(): boolean;
  /**
   * A source that has this also reaches a busy Pi, between two tool calls. It must bring `pending` up to date, because
   * the tools that have just run may have fetched some of the updates.
   */
  beforeJoining?(): void;
}

export interface WakeQueue {
  /** Replaces any source of the same name. Call it in `session_start`. */
  add(source: WakeSource): void;
  changed(): void;
  covers(outcome: Outcome): boolean;
  /** Whether the model has read this update in the present turn. The queue of an older release cannot tell. */
  wasRead?(source: string, id: string): boolean;
  /** Whether a turn could start now, and none of ours is under way. */
  isIdle(): boolean;
}

function createWakeQueue(pi: ExtensionAPI): WakeQueue {
  const memory = oncePerProcess("delivery/1", { delivery: NOTHING_SENT });
  const sources = new Map<string, WakeSource>();
  const gate = createIdleGate(pi, () => schedule(0));
  // This is unset before and after the session, when any use of Pi's context would throw.
  let ctx: ExtensionContext | undefined;
  let timer: NodeJS.Timeout | undefined;
  /** The tool calls of the latest reply that have no result yet. */
  let openCalls = new Set<string>();

  function record(event: DeliveryEvent) {
    // Sessions of one process share this state. One without sources, such as another extension's, must not change it.
    if (sources.size > 0) memory.delivery = nextDeliveryState(memory.delivery, event);
  }

  /** Acknowledges what was delivered, and returns the rest. */
  function acknowledgeAndList() {
    if ([...sources.values()].some((source) => source.isStarting?.())) return [];
    return [...sources.values()].flatMap((source) => {
      const prefix = `${source.name}:`;
      const listed = source.pending()?.map((update) => ({ key: prefix + update.id, update, source }));
      if (!listed) return [];
      record({ type: "listed", prefix, keys: listed.map(({ key }) => key) });
      const delivered = listed.filter(({ key }) => memory.delivery.delivered.includes(key));
      if (delivered.length > 0) source.acknowledge(delivered.map(({ update }) => update.id));
      return listed.filter((item) => !delivered.includes(item));
    });
  }

  /** An unanswered wake stays in the conversation, unless a compaction, `/new` or `/tree` has left it behind. */
  function stillInConversation({ sessionManager }: ExtensionContext): SentUpdate[] {
    const { unanswered } = memory.delivery;
    if (unanswered.length === 0) return [];
    const present = wakeIdsIn(buildSessionContext(sessionManager.getEntries(), sessionManager.getLeafId()).messages);
    return unanswered.filter(({ wakeId }) => present.includes(wakeId));
  }

  /** Makes the turn that is about to begin deliver these updates. Returns a wake with those that it would lack. */
  function beginDelivery(items: ReturnType<typeof acknowledgeAndList>, context: ExtensionContext) {
    const carried = stillInConversation(context);
    if (items.length + carried.length === 0) return undefined;
    const missing = items.filter((item) => !carried.some(({ key }) => key === item.key));
    const wakeId = missing.length > 0 ? crypto.randomUUID() : undefined;
    const added = wakeId ? missing.map(({ key }) => ({ key, wakeId })) : [];
    record({ type: "sent", wakeId, updates: [...carried, ...added] });
    schedule(RECHECK_MS);
    return wakeId === undefined ? undefined : messageOf(wakeId, missing);
  }

  function messageOf(wakeId: string, items: ReturnType<typeof acknowledgeAndList>) {
    const updates = items.map(({ update }) => update);
    return wakeMessage(wakeId, updates, [...new Set(items.map(({ source }) => source.hint))]);
  }

  /** Adds a wake to the running turn. Pi must be about to take it, since an abort drops or delays what it has queued. */
  function joinTurn(context: ExtensionContext) {
    if (context.signal?.aborted || context.hasPendingMessages() || memory.delivery.turn?.unlogged) return;
    for (const source of sources.values()) source.beforeJoining?.();
    const due = acknowledgeAndList().filter(
      ({ key, source }) => source.beforeJoining && needsWake(memory.delivery, key),
    );
    if (due.length === 0) return;
    const wakeId = crypto.randomUUID();
    record({ type: "joined", wakeId, keys: due.map(({ key }) => key) });
    schedule(RECHECK_MS);
    pi.sendMessage(messageOf(wakeId, due), { deliverAs: "steer" });
  }

  function check() {
    timer = undefined;
    if (!ctx) return;
    const open = gate.isOpen(ctx);
    if (open) record({ type: "turnEnded" });
    const waiting = acknowledgeAndList();
    const due = waiting.some(({ key }) => needsWake(memory.delivery, key));
    const message = due && open && beginDelivery(waiting, ctx);
    if (message) {
      gate.close();
      pi.sendMessage(message, { triggerTurn: true });
    } else if (due || memory.delivery.turn) schedule(RECHECK_MS);
  }

  function schedule(delayMs: number) {
    if (!ctx || sources.size === 0) return;
    if (delayMs === 0) clearTimeout(timer);
    else if (timer) return;
    timer = setTimeout(() => {
      try {
        check();
      } catch {
        // A throw from a timer would end Pi. Sources keep their updates, and the next change tries again.
      }
    }, delayMs).unref();
  }

  pi.registerMessageRenderer(WAKE_TYPE, renderCard);
  pi.on("session_start", (_event, started) => {
    ctx = started;
    schedule(GATHER_MS);
  });
  pi.on("session_shutdown", () => {
    record({ type: "turnEnded" });
    ctx = undefined;
    clearTimeout(timer);
    acknowledgeAndList();
    sources.clear();
  });
  pi.on("before_agent_start", (event, context) => {
    // Newer Pis announce a wake here too, without a prompt.
    if (event.prompt === undefined) return undefined;
    record({ type: "turnEnded" });
    const message = beginDelivery(acknowledgeAndList(), context);
    return message ? { message } : undefined;
  });
  pi.on("context", ({ messages }) => {
    if (memory.delivery.turn) record({ type: "requested", wakeIds: wakeIdsIn(messages) });
  });
  pi.on("message_end", ({ message }) => {
    const wakeId = wakeOf(message)?.id;
    if (wakeId) record({ type: "logged", wakeId });
    if (message.role !== "assistant") return;
    openCalls = new Set(message.content.flatMap((block) => (block.type === "toolCall" ? block.id : [])));
    record({ type: "replied", stopReason: message.stopReason });
    // What the model has read is acknowledged before its tools run, or they could fetch it again.
    if (memory.delivery.turn) acknowledgeAndList();
  });
  // The oldest Pi reports `turn_end` only after it has begun the next request, but waits for this event.
  pi.on("tool_result", ({ toolCallId }, context) => {
    if (openCalls.delete(toolCallId) && openCalls.size === 0) joinTurn(context);
  });

  return {
    add(source) {
      sources.set(source.name, source);
      schedule(GATHER_MS);
    },
    changed: () => schedule(GATHER_MS),
    covers: (outcome) => [...sources.values()].some((source) => source.covers?.(outcome)),
    wasRead(source, id) {
      const { updates = [], seen = [] } = memory.delivery.turn ?? {};
      return updates.some(({ key, wakeId }) => key === `${source}:${id}` && seen.includes(wakeId));
    },
    isIdle: () => ctx !== undefined && gate.isOpen(ctx) && !memory.delivery.turn,
  };
}

/** The session's one queue. Every extension that uses it shares its turns and its cards with the others. */
export function wakeQueueOf(pi: ExtensionAPI): WakeQueue {
  return oncePerSession(pi, "wake-queue/1", () => createWakeQueue(pi));
}
