import { once } from "node:events";
import { LONGEST_TIMER_MS } from "@shepherd/base/duration";
import { ShepherdError } from "@shepherd/base/errors";
import { screen } from "@shepherd/base/terminal/screen";
import { call } from "@shepherd/client/client";
import { socketPathOf } from "@shepherd/client/environment";
import { reconnecting } from "@shepherd/client/reconnect";
import type { Outcome } from "@shepherd/protocol/records";
import type { RequestOf } from "@shepherd/protocol/routes";
import { ask } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { reconnectOptions } from "../connection.ts";
import { answer, print } from "../output.ts";
import { scopeOf } from "../scope.ts";
import { outcomeList } from "../view/outcomes.ts";

// Even `--timeout 0` leaves time to start the daemon, and to fetch an outcome that is already there.
const LEAST_TO_MARK_MS = 5000;
const LEAST_TO_ANSWER_MS = 500;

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

/** What is awaited is fixed once, so a restart of the daemon changes nothing. */
export async function waitForOutcomes(
  request: RequestOf<"agent/mark">,
  { any, timeout, signal: cancelled }: WaitOptions,
): Promise<WaitResult> {
  const deadline = performance.now() + (timeout ?? Number.POSITIVE_INFINITY);
  /** Gives undefined when the time runs out. */
  const within = async <Result>(leastMs: number, work: (signal: AbortSignal) => Promise<Result>) => {
    const left = Math.ceil(Math.max(deadline - performance.now(), leastMs));
    const signals = [cancelled, left <= LONGEST_TIMER_MS ? AbortSignal.timeout(left) : undefined];
    const signal = AbortSignal.any(signals.filter((each) => each !== undefined));
    const ended = once(signal, "abort").then(() => Promise.reject(signal.reason));
    return Promise.race([work(signal), ended]).catch((error) => {
      if (signals[1]?.aborted) return undefined;
      throw error;
    });
  };
  const marks = (await within(LEAST_TO_MARK_MS, () => ask("agent/mark", request)))?.marks;
  if (!marks) return { outcomes: [], unfinished: request.targets };

  const fetchOutcomes = (now: boolean) =>
    within(LEAST_TO_ANSWER_MS, (signal) => {
      const options = reconnectOptions({ signal });
      const socketPath = socketPathOf(options.home);
      return reconnecting(() => call("agent/wait", { marks, any, now }, { socketPath, signal }), options);
    });
  const outcomes = ((await fetchOutcomes(false)) ?? (await fetchOutcomes(true)))?.outcomes ?? [];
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
