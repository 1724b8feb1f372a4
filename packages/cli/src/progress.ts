import { setTimeout as sleep } from "node:timers/promises";
import { formatPercent } from "@shepherd/base/quantities";
import { matchTarget } from "@shepherd/base/targets";
import { line } from "@shepherd/base/terminal/layout";
import { isTerminal, STDERR, screen } from "@shepherd/base/terminal/screen";
import { call } from "@shepherd/client/client";
import { socketPathOf } from "@shepherd/client/environment";
import { PROBE_TIMEOUT_MS, probe, unresponsive } from "@shepherd/client/lifecycle/probe";
import type { Agent } from "@shepherd/protocol/records";
import type { Scope } from "@shepherd/protocol/scope";
import { warn, write } from "./output.ts";
import { nameOf } from "./view/words.ts";

const BAR_CELLS = 20;
const TICK_MS = 250;
const LOGGED_EVERY_MS = 5000;
const CLEAR_LINE = "\r\x1b[K";

interface Request {
  scope?: Scope;
  target?: string;
}

async function indexingTarget(home: string, { scope, target }: Request): Promise<Agent | undefined> {
  const options = { socketPath: socketPathOf(home), signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) };
  const { agents } = await call("agent/list", { scope }, options).catch(() => ({ agents: [] }));
  return matchTarget(target ?? "", agents).find((agent) => agent.history.indexing);
}

/** Waits for a slow reply, showing on stderr how far indexing has got. Rejects if the daemon stops answering. */
export async function awaitWithProgress<Reply>(
  reply: Promise<Reply>,
  request: Request | object,
  home: string,
): Promise<Reply> {
  const terminal = isTerminal(STDERR);
  let waiting = true;
  let drawn = false;
  let loggedAt = performance.now();

  const report = (agent: Agent) => {
    const { done = 0, total = 0 } = agent.history.indexing ?? {};
    const text = line([[`indexing the log of ${nameOf(agent)}, ${formatPercent(done, total)}`]], screen());
    if (terminal) {
      const bar = "━".repeat(Math.floor((BAR_CELLS * done) / (total || 1))).padEnd(BAR_CELLS, "·");
      write(STDERR, `${CLEAR_LINE}${bar} ${text}`);
      drawn = true;
    } else if (performance.now() - loggedAt > LOGGED_EVERY_MS) {
      warn(text);
      loggedAt = performance.now();
    }
  };
  const pollUntilAnswered = async () => {
    while (waiting) {
      const found = await probe(home);
      if (found.state === "unresponsive") throw unresponsive();
      const behind = found.state === "running" && found.indexing > 0 && "target" in request;
      const agent = behind ? await indexingTarget(home, request) : undefined;
      if (agent && waiting) report(agent);
      await sleep(TICK_MS, undefined, { ref: false });
    }
    return reply;
  };

  try {
    return await Promise.race([reply, pollUntilAnswered()]);
  } finally {
    waiting = false;
    if (drawn) write(STDERR, CLEAR_LINE);
  }
}
