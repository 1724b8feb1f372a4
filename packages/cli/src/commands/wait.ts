import { call } from "@shepherd/protocol/client";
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

// Even `--timeout 0` leaves time to fetch an outcome that is already there.
const SHORTEST_MS = 500;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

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
  const { marks } = await ask("agent/mark", request);
  const endless = timeout === undefined || timeout > LONGEST_TIMER_MS;
  const expired = endless ? undefined : AbortSignal.timeout(Math.ceil(Math.max(timeout, SHORTEST_MS)));
  const signal = AbortSignal.any([expired, cancelled].filter((each) => each !== undefined));
  const options = reconnectOptions({ signal });
  const socketPath = socketPathOf(options.home);
  try {
    return await reconnecting(() => call("agent/wait", { marks, any }, { socketPath, signal }), options);
  } catch (error) {
    if (!expired?.aborted) throw error;
    const awaited = request.targets.join(any ? " or " : " and ");
    const message = `Timed out after ${(timeout ?? 0) / 1000}s waiting for ${awaited}. Wait again, or look with \`shepherd agent get\`.`;
    throw new ShepherdError("timeout", message);
  }
}

export const wait: Handlers["agent wait"] = async (flags, targets) => {
  const reply = await waitForOutcomes({ scope: scopeOf(flags), targets, after: flags.after }, flags);
  answer(flags, reply, () => outcomeList(reply.outcomes, screen()));
};
