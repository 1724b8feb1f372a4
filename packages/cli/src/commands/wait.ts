import { once } from "node:events";
import { LONGEST_TIMER_MS } from "@shepherd/base/duration";
import { ShepherdError } from "@shepherd/base/errors";
import { screen } from "@shepherd/base/terminal/screen";
import { call, isDaemonAway } from "@shepherd/client/client";
import { shepherdHome, socketPathOf } from "@shepherd/client/environment";
import { reconnecting } from "@shepherd/client/reconnect";
import type { Outcome } from "@shepherd/protocol/records";
import type { RequestOf } from "@shepherd/protocol/routes";
import { ask } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { reconnectOptions } from "../connection.ts";
import { answer, print } from "../output.ts";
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
}

export interface WaitResult {
  outcomes: Outcome[];
  /** The targets that had no outcome when the time ran out. Empty unless it did. */
  unfinished: string[];
}

/** Gives undefined when the time runs out, and rejects when `cancelled` aborts. */
async function withTimeout<Result>(
  timeoutMs: number,
  cancelled: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const timeout = timeoutMs <= LONGEST_TIMER_MS ? AbortSignal.timeout(Math.ceil(timeoutMs)) : undefined;
  const signal = AbortSignal.any([cancelled, timeout].filter((each) => each !== undefined));
  const aborted = once(signal, "abort").then(() => Promise.reject(signal.reason));
  return Promise.race([work(signal), aborted]).catch((error) => {
    if (timeout?.aborted) return undefined;
    throw error;
  });
}

/** The outcomes to wait for are fixed at the start, so the wait can go on across a restart of the daemon. */
export async function waitForOutcomes(
  request: RequestOf<"agent/mark">,
  { any, timeout = Number.POSITIVE_INFINITY, signal: cancelled }: WaitOptions,
): Promise<WaitResult> {
  const deadline = performance.now() + timeout;
  const marked = await withTimeout(Math.max(timeout, PROMPT_REPLY_MS), cancelled, () => ask("agent/mark", request));
  if (!marked) return { outcomes: [], unfinished: request.targets };

  const { marks } = marked;
  const socketPath = socketPathOf(shepherdHome());
  const waitForAll = (signal: AbortSignal) =>
    reconnecting(() => call("agent/wait", { marks, any }, { socketPath, signal }), reconnectOptions({ signal }));
  const takeWhatHasCome = (signal: AbortSignal) =>
    call("agent/wait", { marks, any, now: true }, { socketPath, signal }).catch((error) => {
      if (!isDaemonAway(error)) throw error;
    });
  const reply =
    (await withTimeout(Math.max(deadline - performance.now(), SHORTEST_WAIT_MS), cancelled, waitForAll)) ??
    (await withTimeout(PROMPT_REPLY_MS, cancelled, takeWhatHasCome));
  const outcomes = reply?.outcomes ?? [];
  const open = marks.filter(({ agentId }) => !outcomes.some(({ agent }) => agent.id === agentId));
  return { outcomes, unfinished: any && outcomes.length > 0 ? [] : open.map((mark) => mark.target ?? mark.agentId) };
}

export const wait: Handlers["agent wait"] = async (flags, targets) => {
  const { outcomes, unfinished } = await waitForOutcomes({ scope: scopeOf(flags), targets, after: flags.after }, flags);
  if (unfinished.length === 0) return answer(flags, { outcomes }, () => outcomeList(outcomes, screen()));
  if (!flags.json && outcomes.length > 0) print(outcomeList(outcomes, screen()));
  const awaited = `${(flags.timeout ?? 0) / 1000}s waiting for ${unfinished.join(flags.any ? " or " : " and ")}`;
  throw new ShepherdError("timeout", `Timed out after ${awaited}. Wait again, or look with \`shepherd agent get\`.`);
};
