import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Outcome } from "@shepherd/protocol";
import { oncePerProcess, oncePerSession } from "../shared.ts";
import { renderCard } from "./card.ts";
import { createIdleGate } from "./idle-gate.ts";
import { EMPTY_LEDGER, isFresh, type LedgerEvent, nextLedger } from "./ledger.ts";
import { type Update, WAKE_TYPE, wakeIdOf, wakeMessage } from "./message.ts";

// Long enough for updates that belong together to share a turn.
const GATHER_MS = 30;
const RECHECK_MS = 100;

/** Something that keeps updates safe until they are acknowledged. */
export interface WakeSource {
  name: string;
  /** Tells the model how to learn more. Never an agent's text. */
  hint: string;
  /** Undefined while the source cannot tell. */
  pending(): Update[] | undefined;
  /** Repeated at every `changed()` for as long as the source lists these. */
  acknowledge(ids: string[]): void;
  /** Whether this source reports on the outcome itself, so that it need not wake Pi as well. */
  covers?(outcome: Outcome): boolean;
  /** True for the moment in which it cannot yet say what it covers. Nothing is sent until it calls `changed()`. */
  isStarting?(): boolean;
}

export interface WakeQueue {
  /** Replaces any source of the same name. Call it in `session_start`. */
  add(source: WakeSource): void;
  changed(): void;
  covers(outcome: Outcome): boolean;
  /** Whether a turn could start now, and none of ours is under way. */
  isIdle(): boolean;
}

function createWakeQueue(pi: ExtensionAPI): WakeQueue {
  const memory = oncePerProcess("ledger/1", { ledger: EMPTY_LEDGER });
  const sources = new Map<string, WakeSource>();
  const gate = createIdleGate(pi, () => schedule(0));
  // Unset outside the session's life, when any use of it would throw.
  let ctx: ExtensionContext | undefined;
  let timer: NodeJS.Timeout | undefined;

  function record(event: LedgerEvent) {
    // A session without sources, such as one that another extension runs in this process, has no say.
    if (sources.size > 0) memory.ledger = nextLedger(memory.ledger, event);
  }

  /** Acknowledges what was delivered, and returns the rest. */
  function collect() {
    if ([...sources.values()].some((source) => source.isStarting?.())) return [];
    return [...sources.values()].flatMap((source) => {
      const prefix = `${source.name}:`;
      const listed = source.pending()?.map((update) => ({ key: prefix + update.id, update, hint: source.hint }));
      if (!listed) return [];
      record({ type: "listed", prefix, keys: listed.map(({ key }) => key) });
      const delivered = listed.filter(({ key }) => memory.ledger.delivered.includes(key));
      if (delivered.length > 0) source.acknowledge(delivered.map(({ update }) => update.id));
      return listed.filter((item) => !delivered.includes(item));
    });
  }

  function dispatch(items: ReturnType<typeof collect>) {
    const id = crypto.randomUUID();
    record({ type: "sent", id, keys: items.map(({ key }) => key) });
    schedule(RECHECK_MS);
    const updates = items.map(({ update }) => update);
    return wakeMessage(id, updates, [...new Set(items.map(({ hint }) => hint))]);
  }

  function check() {
    timer = undefined;
    if (!ctx) return;
    const open = gate.isOpen(ctx);
    if (open) record({ type: "settled" });
    const waiting = collect();
    const due = waiting.some(({ key }) => isFresh(memory.ledger, key));
    if (due && open) {
      gate.close();
      pi.sendMessage(dispatch(waiting), { triggerTurn: true });
    } else if (due || memory.ledger.flight) schedule(RECHECK_MS);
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
    record({ type: "settled" });
    ctx = undefined;
    clearTimeout(timer);
    collect();
    sources.clear();
  });
  pi.on("before_agent_start", (event) => {
    // Newer Pis announce a wake here too, without a prompt.
    if (event.prompt === undefined) return undefined;
    record({ type: "settled" });
    const waiting = collect();
    return waiting.length > 0 ? { message: dispatch(waiting) } : undefined;
  });
  pi.on("context", ({ messages }) => {
    if (memory.ledger.flight) record({ type: "requested", ids: messages.flatMap((one) => wakeIdOf(one) ?? []) });
  });
  pi.on("message_end", ({ message }) => {
    const id = wakeIdOf(message);
    if (id) record({ type: "logged", id });
    else if (message.role === "assistant") record({ type: "replied", stopReason: message.stopReason });
  });

  return {
    add(source) {
      sources.set(source.name, source);
      schedule(GATHER_MS);
    },
    changed: () => schedule(GATHER_MS),
    covers: (outcome) => [...sources.values()].some((source) => source.covers?.(outcome)),
    isIdle: () => ctx !== undefined && gate.isOpen(ctx) && !memory.ledger.flight,
  };
}

/** The session's one queue. Every extension that uses it shares its turns and its cards with the others. */
export function wakeQueueOf(pi: ExtensionAPI): WakeQueue {
  return oncePerSession(pi, "wake-queue/1", () => createWakeQueue(pi));
}
