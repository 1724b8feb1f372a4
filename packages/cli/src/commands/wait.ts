import { once } from "node:events";
import { call } from "@shepherd/protocol/client";
import { LONGEST_TIMER_MS } from "@shepherd/protocol/duration";
import { socketPathOf } from "@shepherd/protocol/environment";
import { ShepherdError } from "@shepherd/protocol/errors";
import { reconnecting } from "@shepherd/protocol/reconnect";
import type { RequestOf, ResponseOf } from "@shepherd/protocol/routes";
import { ask, scopeOf } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { reconnectOptions } from "../daemon/connection.ts";
import { answer } from "../output.ts";
import { outcomeList } from "../view/outcomes.ts";
import { screen } from "../view/screen.ts";

// Even `--timeout 0` leaves time to start the daemon, and to fetch an outcome that is already there.
const LEAST_TO_MARK_MS = 5000;
const LEAST_TO_ANSWER_MS = 500;

interface WaitOptions {
  any?: boolean;
  timeout?: number;
  signal?: AbortSignal;
}

/** What is awaited is fixed once, so a restart of the daemon changes nothing. */
export async function waitForOutcomes(
  request: RequestOf<"agent/mark">,
  { any, timeout, signal: cancelled }: WaitOptions,
): Promise<ResponseOf<"agent/wait">> {
  const deadline = performance.now() + (timeout ?? Number.POSITIVE_INFINITY);
  const within = async <Result>(leastMs: number, work: (signal: AbortSignal) => Promise<Result>) => {
    const left = Math.ceil(Math.max(deadline - performance.now(), leastMs));
    const signals = [cancelled, left <= LONGEST_TIMER_MS ? AbortSignal.timeout(left) : undefined];
    const signal = AbortSignal.any(signals.filter((each) => each !== undefined));
    const ended = once(signal, "abort").then(() => Promise.reject(signal.reason));
    return Promise.race([work(signal), ended]).catch((error) => {
      throw signals[1]?.aborted ? timedOut(request.targets.join(any ? " or " : " and "), timeout) : error;
    });
  };
  const { marks } = await within(LEAST_TO_MARK_MS, () => ask("agent/mark", request));
  return within(LEAST_TO_ANSWER_MS, (signal) => {
    const options = reconnectOptions({ signal });
    const socketPath = socketPathOf(options.home);
    return reconnecting(() => call("agent/wait", { marks, any }, { socketPath, signal }), options);
  });
}

function timedOut(awaited: string, timeout = 0): ShepherdError {
  const advice = "Wait again, or look with `shepherd agent get`.";
  return new ShepherdError("timeout", `Timed out after ${timeout / 1000}s waiting for ${awaited}. ${advice}`);
}

export const wait: Handlers["agent wait"] = async (flags, targets) => {
  const reply = await waitForOutcomes({ scope: scopeOf(flags), targets, after: flags.after }, flags);
  answer(flags, reply, () => outcomeList(reply.outcomes, screen()));
};
