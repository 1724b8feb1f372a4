// An inbox over several machines. Each keeps its own part, so nothing has to be copied and a dropped link loses nothing.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@shepherd/base/attempt";
import { ShepherdError } from "@shepherd/base/errors";
import type { Outcome } from "@shepherd/protocol/records";
import { readIfPresent, writeAtomic } from "@shepherd/system/files";
import type { Answer } from "./merge.ts";
import { formatPlaces, type Machine, type Places, placesOf } from "./names.ts";
import type { WideRequest } from "./wide-request.ts";
import { askEach, type Machines, machinesFor, scopeOn } from "./widen.ts";

const DEFAULT_LIMIT = 100;

/** On a host it has a name that no reader there, or on a third machine, uses. */
function nameOnHosts({ machineId }: Machines, { as, scope }: WideRequest): string {
  if (as !== undefined) return `${as}@${machineId}`;
  if (scope?.caller?.paneId) return `${scope.caller.socketPath}#${scope.caller.paneId}@${machineId}`;
  throw new ShepherdError("scope_required", "This is not a Herdr pane, so name an inbox with `--as NAME`.");
}

/** Acknowledging an outcome acknowledges all before it on its machine, so each machine's order is kept whatever the clocks say. */
export function oldestOf(answers: Answer<"inbox">[], limit: number): { outcomes: Outcome[]; shown: Places } {
  const queues = answers.map(({ machine, reply }) => ({ machine, left: [...reply.outcomes] }));
  const nextAt = ({ left }: { left: Outcome[] }) => Date.parse(left[0]?.at ?? "");
  const outcomes: Outcome[] = [];
  const shown: Places = new Map();
  while (outcomes.length < limit) {
    const [queue] = queues.filter(({ left }) => left.length > 0).sort((a, b) => nextAt(a) - nextAt(b));
    const outcome = queue?.left.shift();
    if (!queue || !outcome) break;
    outcomes.push(outcome);
    shown.set(queue.machine, outcome.id);
  }
  return { outcomes, shown };
}

/**
 * What `--ack shown` means for a host is noted on this side. The host knows only what it has sent, which the limit may
 * have left out or the link may have lost. This machine's daemon keeps its own note, though an earlier release may have
 * left a file for it too.
 */
function shownFile({ home, hosts }: Machines, machine: Machine, name: string, { scope }: WideRequest): string {
  const destination = hosts.find((host) => host.name === machine)?.destination;
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  hash.update(JSON.stringify([destination, name, scope?.session, scope?.workspace]));
  return join(home, "shown", hash.digest("hex").slice(0, 16));
}

export async function askInboxes(request: WideRequest & { limit?: number; remove?: boolean }, machines: Machines) {
  const asked = machinesFor(machines, request);
  const name = nameOnHosts(machines, request);
  const fileOf = (machine: Machine) => shownFile(machines, machine, name, request);
  const shownOn = (machine: Machine) => Number(readIfPresent(fileOf(machine)) ?? 0) || (machine === null ? "shown" : 0);
  const acks =
    request.ack === "shown"
      ? new Map(asked.map((machine) => [machine, shownOn(machine)]))
      : placesOf(request.places ?? request.ack, asked);
  const { answers, unreachable } = await askEach("inbox", request, machines, (own, machine) => ({
    ...own,
    as: machine === null ? own.as : name,
    ack: acks.get(machine) || undefined,
    // The merge may leave out some of what a machine returns, so the machine must not take that as shown.
    peek: true,
  }));

  const { outcomes, shown } = oldestOf(answers, request.limit ?? DEFAULT_LIMIT);
  for (const { machine } of answers) {
    const id = request.remove || machine === null ? undefined : shown.get(machine);
    // A full disk must not keep anyone from reading.
    attempt(() => (id ? writeAtomic(fileOf(machine), String(id)) : rmSync(fileOf(machine), { force: true })));
  }
  const own = answers.find(({ machine }) => machine === null)?.reply.outcomes.filter((each) => outcomes.includes(each));
  if (own?.length && !request.remove) {
    // Reading those again, without `peek`, has the daemon note them. If that fails, they only stay unread.
    const again = { as: request.as, scope: scopeOn(null, request.scope ?? {}), limit: own.length };
    await machines.send(null, "inbox", again, false).catch(() => {});
  }
  const unread = answers.reduce((sum, { reply }) => sum + reply.unread, 0);
  const notAcknowledged = (host: string) => (acks.get(host) ? " Its outcomes were not acknowledged." : "");
  return {
    outcomes,
    unread,
    ack: formatPlaces(shown) || null,
    unreachable: unreachable.map(({ host, message }) => ({ host, message: message + notAcknowledged(host) })),
  };
}
