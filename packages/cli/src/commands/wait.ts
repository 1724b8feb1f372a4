import { once } from "node:events";
import { LONGEST_TIMER_MS } from "@shepherd/base/duration";
import { codeOf, ShepherdError } from "@shepherd/base/errors";
import { screen } from "@shepherd/base/terminal/screen";
import { call, isDaemonAway } from "@shepherd/client/client";
import { shepherdHome, socketPathOf } from "@shepherd/client/environment";
import { type Marked, markWidely, type WaitRequest } from "@shepherd/client/hosts/marks";
import { type Machine, qualified } from "@shepherd/client/hosts/names";
import { isWide } from "@shepherd/client/hosts/wide-request";
import type { Unreachable } from "@shepherd/client/hosts/widen";
import { reconnecting } from "@shepherd/client/reconnect";
import type { Outcome } from "@shepherd/protocol/records";
import type { RequestOf } from "@shepherd/protocol/routes";
import { ask, askRaw } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { reconnectOptions } from "../connection.ts";
import { machinesVia } from "../hosts/ask.ts";
import { answer, print, warn } from "../output.ts";
import { scopeOf } from "../scope.ts";
import { outcomeList } from "../view/outcomes.ts";

/** The requests that the daemon answers at once get this long, even under `--timeout 0` or on a busy machine. */
const PROMPT_REPLY_MS = 5000;
/** A turn that has just ended needs a moment to become an outcome. */
const SHORTEST_WAIT_MS = 500;

interface WaitOptions {
  any?: boolean;
  timeout?: number;
  signal?: AbortSignal;
  /** Leaves a host's ids as they are there. */
  json?: boolean;
}

export interface WaitResult {
  outcomes: Outcome[];
  /** The targets that had no outcome when the time ran out. Empty unless it did. */
  unfinished: string[];
  /** The hosts on which a target could not be looked for. */
  unreachable: Unreachable[];
}

/** Gives undefined when the time runs out, and rejects when `cancelled` aborts. What is left of the work is then aborted. */
async function withTimeout<Result>(
  timeoutMs: number,
  cancelled: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const timeout = timeoutMs <= LONGEST_TIMER_MS ? AbortSignal.timeout(Math.ceil(timeoutMs)) : undefined;
  const finished = new AbortController();
  const signal = AbortSignal.any([cancelled, timeout, finished.signal].filter((each) => each !== undefined));
  const aborted = once(signal, "abort").then(() => Promise.reject(signal.reason));
  return Promise.race([work(signal), aborted])
    .catch((error) => {
      if (timeout?.aborted) return undefined;
      throw error;
    })
    .finally(() => finished.abort());
}

async function mark(request: WaitRequest): Promise<Marked> {
  const { scope, targets, after } = request;
  if (typeof after === "string" || targets.some((target) => isWide({ scope, target })))
    return markWidely(request, machinesVia(askRaw, false));
  const { marks } = await ask("agent/mark", { scope, targets, after });
  return { marks: marks.map((each) => ({ ...each, machine: null })), unreachable: [] };
}

/** Asking again with the same marks gives the same outcomes, so neither a restart nor a dropped link can lose one. */
async function outcomesOn(host: Machine, request: RequestOf<"agent/wait">, signal: AbortSignal): Promise<Outcome[]> {
  const options = { socketPath: socketPathOf(shepherdHome()), signal };
  if (host === null) return (await call("agent/wait", request, options)).outcomes;
  const viaHost = { host, hurry: request.now, isRetry: true, agentSocket: process.env.SSH_AUTH_SOCK };
  return (await call("host/call", { ...viaHost, route: "agent/wait", request }, options)).outcomes as Outcome[];
}

const isAway = (error: unknown) => isDaemonAway(error) || codeOf(error) === "host_unreachable";

/** The outcomes to wait for are fixed at the start, so the wait can go on across a restart of the daemon. */
export async function waitForOutcomes(
  request: WaitRequest,
  { any, timeout = Number.POSITIVE_INFINITY, signal: cancelled, json }: WaitOptions,
): Promise<WaitResult> {
  const deadline = performance.now() + timeout;
  const marked = await withTimeout(Math.max(timeout, PROMPT_REPLY_MS), cancelled, () => mark(request));
  if (!marked) return { outcomes: [], unfinished: request.targets, unreachable: [] };

  const byMachine = [...Map.groupBy(marked.marks, ({ machine }) => machine)];
  const found = new Map<Machine, Outcome[]>();
  const waitForAll = (signal: AbortSignal): Promise<unknown> => {
    const waits = byMachine.map(async ([machine, marks]) => {
      const options = reconnectOptions({ signal, retries: isAway });
      return found.set(machine, await reconnecting(() => outcomesOn(machine, { marks, any }, signal), options));
    });
    return any ? Promise.any(waits).catch(({ errors }) => Promise.reject(errors[0])) : Promise.all(waits);
  };
  const takeWhatHasCome = (signal: AbortSignal) =>
    Promise.all(
      byMachine.map(async ([machine, marks]) => {
        if (found.has(machine)) return;
        const ifAway = (error: unknown) => (isAway(error) ? [] : Promise.reject(error));
        found.set(machine, await outcomesOn(machine, { marks, any, now: true }, signal).catch(ifAway));
      }),
    );
  if (!(await withTimeout(Math.max(deadline - performance.now(), SHORTEST_WAIT_MS), cancelled, waitForAll)))
    await withTimeout(PROMPT_REPLY_MS, cancelled, takeWhatHasCome);

  const results = marked.marks.map(({ machine, agentId, target = agentId }) => {
    const outcome = found.get(machine)?.find(({ agent }) => agent.id === agentId);
    return { target, outcome: json ? outcome : qualified(outcome, machine) };
  });
  const outcomes = results.flatMap(({ outcome }) => outcome ?? []);
  const unfinished =
    any && outcomes.length > 0 ? [] : results.flatMap(({ outcome, target }) => (outcome ? [] : target));
  return { outcomes, unfinished, unreachable: marked.unreachable };
}

export const wait: Handlers["agent wait"] = async (flags, targets) => {
  const request = { scope: scopeOf(flags), targets, after: flags.after };
  const { outcomes, unfinished, unreachable } = await waitForOutcomes(request, flags);
  for (const { message } of unreachable) warn(message);
  const reply = { outcomes, ...(flags.host && { unreachable }) };
  if (unfinished.length === 0) return answer(flags, reply, () => outcomeList(outcomes, screen()));
  if (!flags.json && outcomes.length > 0) print(outcomeList(outcomes, screen()));
  const awaited = `${(flags.timeout ?? 0) / 1000}s waiting for ${unfinished.join(flags.any ? " or " : " and ")}`;
  throw new ShepherdError("timeout", `Timed out after ${awaited}. Wait again, or look with \`shepherd agent get\`.`);
};
