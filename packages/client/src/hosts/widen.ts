// Turns one request into a request for each machine that it concerns, and their answers into one.
import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import type { RequestOf, ResponseOf } from "@shepherd/protocol/routes";
import type { Scope } from "@shepherd/protocol/scope";
import { type HostFile, hostNamed } from "./host-file.ts";
import { type Answer, MERGE_RULES } from "./merge.ts";
import { ALL, type Machine, machineNamed, nameOn, qualified, splitName } from "./names.ts";
import type { RelayedCall } from "./relay-contract.ts";
import { subjectOf, type WideRequest } from "./wide-request.ts";

export interface Unreachable {
  host: string;
  message: string;
}

export interface Machines extends HostFile {
  home: string;
  send<Name extends RelayedCall>(
    machine: Machine,
    name: Name,
    request: object,
    hurry: boolean,
  ): Promise<ResponseOf<Name>>;
  /** See `qualified`. */
  isForDisplay: boolean;
}

/** The refusals of a machine that simply does not have what was named. */
const NOT_HERE = /^(agent|session|conversation|ref|inbox)_not_found$/;

/** The machines that `--host` names. */
export function machinesOf({ hosts }: HostFile, host: string): Machine[] {
  if (host === ALL) return [null, ...hosts.map(({ name }) => name)];
  return [machineNamed(host) && hostNamed(hosts, host).name];
}

/** The caller's workspace means nothing on a host, so a widened request is about whole machines unless it says otherwise. */
export function scopeOn(machine: Machine, { session, workspace, caller }: Scope): Scope {
  return { all: true, session, workspace, caller: machine === null ? caller : undefined };
}

/** The machines that a request concerns. */
export function machinesFor(file: HostFile, request: WideRequest): Machine[] {
  const host = request.host ?? request.scope?.host;
  const subject = subjectOf(request) ?? "";
  const { machine } = splitName(subject);
  if (machine === undefined) {
    const named = (request.places ?? request.before)?.split(",").map((each) => splitName(each).machine ?? null) ?? [
      null,
    ];
    if (host) return machinesOf(file, host);
    return [...new Set(named)].map((name) => name && hostNamed(file.hosts, name).name);
  }
  if (host && !machinesOf(file, host).includes(machine))
    throw new ShepherdError("usage", `${subject} is not on the machine that --host ${host} names. Leave one out.`);
  return [machine && hostNamed(file.hosts, machine).name];
}

function requestOn(machine: Machine, request: WideRequest): WideRequest {
  const { host, places, env, scope, ...rest } = request;
  const own: WideRequest = { ...rest, scope: scopeOn(machine, scope ?? {}), env: machine === null ? env : undefined };
  for (const field of ["target", "id", "agent", "before", "after"] as const) {
    const value = request[field];
    const split = typeof value === "string" && splitName(value);
    if (split && split.machine === machine) own[field] = split.name;
  }
  own.targets = request.targets?.map((target) => splitName(target).name);
  return own;
}

/** Asks each machine at once. It fails only if this machine does, or if none answers. */
export async function askEach<Name extends RelayedCall>(
  name: Name,
  request: WideRequest,
  machines: Machines,
  adapt: (own: WideRequest, machine: Machine) => object = (own) => own,
): Promise<{ answers: Answer<Name>[]; unreachable: Unreachable[] }> {
  const asked = machinesFor(machines, request);
  const results = await Promise.all(
    asked.map((machine) =>
      machines.send(machine, name, adapt(requestOn(machine, request), machine), asked.length > 1).then(
        (reply) => ({ machine, reply: machines.isForDisplay ? qualified(reply, machine) : reply }),
        (error: unknown) => ({ machine, error }),
      ),
    ),
  );
  const answers = results.filter((result) => "reply" in result);
  const failures = results.filter((result) => "error" in result);
  const faults = failures.filter(({ error }) => !NOT_HERE.test(codeOf(error) ?? ""));
  const isAway = (error: unknown) => asked.length > 1 || codeOf(error) === "host_unreachable";
  const unreachable = faults.flatMap(({ machine, error }) =>
    machine !== null && isAway(error) ? { host: machine, message: messageOf(error) } : [],
  );
  const fatal = answers.length === 0 ? failures[0] : faults.find(({ machine }) => machine === null);
  if (fatal) throw Object.assign(fatal.error as Error, { unreachable });
  return { answers, unreachable };
}

/** The one machine that has the agent or conversation. */
export function theOnly<Found extends { machine: Machine }>(answers: Found[], subject = ""): Found {
  const [only, another] = answers;
  if (only && !another) return only;
  const choices = answers.map(({ machine }) => nameOn(machine, subject)).join(", ");
  throw new ShepherdError("ambiguous_target", `"${subject}" is on ${answers.length} machines. Choose one: ${choices}.`);
}

/** The conversation that ended the last page is on one machine, and the others are told where it stands in time. */
async function pageStart(request: WideRequest, machines: Machines) {
  const anchor = { ...request, id: request.before, agent: undefined, before: undefined, limit: 1 };
  const { answers } = await askEach("history/read", anchor, { ...machines, isForDisplay: false });
  const { id, updatedAt } = theOnly(answers, request.before).reply.conversation;
  return { before: undefined, earlierThan: { id, updatedAt } };
}

async function adapterFor(name: RelayedCall, request: WideRequest, machines: Machines) {
  // A model or a folder that is in no machine's top rows can be among the dearest of all.
  const isSummed = name === "usage" && request.by !== "conversation";
  const changes =
    name === "history/list" && request.before ? await pageStart(request, machines) : isSummed && { limit: undefined };
  return (own: WideRequest) => ({ ...own, ...changes });
}

export async function widen<Name extends RelayedCall>(
  name: Name,
  request: RequestOf<Name> & WideRequest,
  machines: Machines,
): Promise<ResponseOf<Name> & { unreachable: Unreachable[] }> {
  const { answers, unreachable } = await askEach(name, request, machines, await adapterFor(name, request, machines));
  const rule = MERGE_RULES[name];
  if (!rule || request.target !== undefined) theOnly(answers, subjectOf(request));
  return { ...(rule ? rule(answers, request) : theOnly(answers).reply), unreachable };
}
