// One `watch` over several machines. Each has a cursor of its own, so no clock is compared with another.
import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import type { Agent } from "@shepherd/protocol/records";
import type { WatchEvent } from "@shepherd/protocol/routes";
import { isDaemonAway } from "../client.ts";
import { Continuity } from "../continuity.ts";
import { follow, type ReconnectOptions } from "../reconnect.ts";
import { readHosts } from "./host-file.ts";
import { formatPlaces, type Machine, type Places, placesOf, qualified } from "./names.ts";
import type { WideScope } from "./wide-request.ts";
import { machinesFor, scopeOn, type Unreachable } from "./widen.ts";

export type WideEvent =
  | Exclude<WatchEvent, { type: "ready" }>
  /** `after` is the first machine's, and `places` has that of each. */
  | { type: "ready"; after: number; places: string; agents: Agent[]; unreachable: Unreachable[] }
  | { type: "host"; host: string; reachable: boolean; message: string | null };

export interface WideWatch {
  scope: WideScope;
  /** An outcome's id, or `Places`. */
  after?: number | string | undefined;
  /** See `qualified`. */
  isForDisplay: boolean;
  /** Called each time that a machine begins to answer. */
  onConnect?: () => void;
}

/**
 * Sends one `ready`, once every machine has answered or failed, and what came meanwhile after it. A host that answers
 * only later is asked for all that has happened since the start.
 */
export function watchMachines(
  { scope, after: given, isForDisplay, onConnect }: WideWatch,
  options: ReconnectOptions,
  onEvent: (event: WideEvent) => void,
): Promise<never> {
  const machines = machinesFor(readHosts(options.home), {
    scope,
    places: typeof given === "string" ? given : undefined,
  });
  const after = placesOf(given, machines);
  const startedAt = performance.now();
  const awaited = new Set(machines);
  const first = { places: new Map() as Places, agents: [] as Agent[], held: [] as WideEvent[] };
  const away = new Map<string, string>();
  const emit = (event: WideEvent) => (awaited.size > 0 ? first.held.push(event) : onEvent(event));

  function settle(machine: Machine): void {
    if (!awaited.delete(machine) || awaited.size > 0) return;
    const { places, agents, held } = first;
    const unreachable = Array.from(away, ([host, message]) => ({ host, message }));
    const id = places.get(machines[0] ?? null) ?? 0;
    onEvent({ type: "ready", after: id, places: formatPlaces(places), agents, unreachable });
    for (const event of held.splice(0)) onEvent(event);
  }

  function watchOne(machine: Machine): Promise<never> {
    const continuity = new Continuity(after.get(machine));
    const shown = <Value>(value: Value) => (isForDisplay ? qualified(value, machine) : value);
    let attempts = 0;

    const request = () => {
      const rewindMs = attempts++ > 0 && !continuity.started ? Math.ceil(performance.now() - startedAt) : undefined;
      return { scope: scopeOn(machine, scope), ...continuity.request(), rewindMs };
    };
    const onReady = (id: number) => {
      const agents = shown([...continuity.agents]);
      if (awaited.size === 0) for (const agent of agents) emit({ type: "agent", change: "added", agent });
      else first.agents.push(...agents);
      first.places.set(machine, id);
      settle(machine);
    };
    const receive = (event: WatchEvent) => {
      if (event.type === "ready") onConnect?.();
      if (machine !== null && away.delete(machine) && awaited.size === 0)
        emit({ type: "host", host: machine, reachable: true, message: null });
      for (const each of continuity.receive(event)) {
        if (each.type === "ready") onReady(each.after);
        else emit(shown(each));
      }
    };
    const onAway = (error: unknown) => {
      if (machine === null || isDaemonAway(error)) options.onAway?.(error);
      else {
        const message = messageOf(error);
        // A host need not have the session that was named.
        const isNews = !away.has(machine) && (continuity.started || codeOf(error) !== "session_not_found");
        if (isNews && awaited.size === 0) emit({ type: "host", host: machine, reachable: false, message });
        if (isNews) away.set(machine, message);
      }
      if (!isDaemonAway(error)) settle(machine);
    };
    // With one machine, a first failure is the command's. With several, the others go on.
    const retries = (error: unknown) =>
      isDaemonAway(error) || continuity.started || machines.length > 1 || (options.retries?.(error) ?? false);
    const reconnection = { ...options, onAway, retries };
    if (machine === null) return follow("watch", request, reconnection, receive);

    const viaHost = () => {
      const isRetry = attempts > 0;
      const hurry = machines.length > 1 && !isRetry;
      return { host: machine, hurry, isRetry, agentSocket: process.env.SSH_AUTH_SOCK, request: request() };
    };
    return follow("host/watch", viaHost, reconnection, (event) => {
      if (event.type === "lost") throw new ShepherdError("host_unreachable", event.message);
      receive(event);
    });
  }

  return Promise.race(machines.map(watchOne));
}
