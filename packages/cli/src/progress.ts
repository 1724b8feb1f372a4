import { setTimeout as sleep } from "node:timers/promises";
import { formatPercent } from "@shepherd/base/quantities";
import { matchTarget } from "@shepherd/base/targets";
import { line } from "@shepherd/base/terminal/layout";
import { isTerminal, STDERR, screen } from "@shepherd/base/terminal/screen";
import { call } from "@shepherd/client/client";
import { socketPathOf } from "@shepherd/client/environment";
import { PROBE_TIMEOUT_MS, probe, unresponsive } from "@shepherd/client/lifecycle/probe";
import type { ResponseOf } from "@shepherd/protocol/routes";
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
  /** Only a request that needs history has this. */
  wait?: boolean;
}

interface Progress {
  what: string;
  done: number;
  total: number;
}

/** How far the indexing has got that a request may be waiting for. */
async function progressOf(
  status: ResponseOf<"daemon/status">,
  { scope, target, wait }: Request,
  home: string,
): Promise<Progress | undefined> {
  if (wait && status.history) return { what: "history", ...status.history };
  if (status.indexing === 0 || target === undefined) return undefined;
  const options = { socketPath: socketPathOf(home), signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) };
  const { agents } = await call("agent/list", { scope }, options).catch(() => ({ agents: [] }));
  const agent = matchTarget(target, agents).find(({ history }) => history.indexing);
  return agent?.history.indexing ? { what: `the log of ${nameOf(agent)}`, ...agent.history.indexing } : undefined;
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

  const report = ({ what, done, total }: Progress) => {
    const room = screen().width - (terminal ? BAR_CELLS + 2 : 0);
    const text = line([[`indexing ${what}, ${formatPercent(done, total)}`]], screen(), "", room);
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
      const progress = found.state === "running" ? await progressOf(found, request, home) : undefined;
      if (progress && waiting) report(progress);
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
