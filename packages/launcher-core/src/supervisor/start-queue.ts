import { KINDS } from "../kinds/index.ts";
import { hasEnded, type Run } from "../records/run.ts";
import { lockFolder } from "../store/groups.ts";
import { holderOf, tryLock } from "../store/lock.ts";
import type { Supervision } from "./supervision.ts";

const POLL_MS = 100;
const LOG_PATIENCE_MS = 30_000;

/** Its first prompt is in its log, or may be long in coming: nobody should queue behind a question for a person. */
function isPastItsStart(run: Run): boolean {
  const { sentAt, deliveredAt } = run.prompts[0] ?? {};
  const overdue = sentAt && Date.now() - Date.parse(sentAt) > LOG_PATIENCE_MS;
  return Boolean(deliveredAt || overdue || run.attention || run.attempts.at(-1)?.failure) || hasEnded(run);
}

/** For the kinds that need it, waits until no other child of that kind is starting, and then keeps the others waiting. */
export async function awaitTurn(supervision: Supervision): Promise<void> {
  const { kind } = supervision.candidate;
  const lock = lockFolder(supervision.home, `starting-${kind}`);
  if (!KINDS[kind].startsInTurn || isPastItsStart(supervision.run) || holderOf(lock)?.pid === process.pid) return;
  let release = tryLock(lock);
  for (; !release; release = tryLock(lock)) await supervision.pause(POLL_MS);
  const timer = setInterval(() => {
    if (!isPastItsStart(supervision.run)) return;
    clearInterval(timer);
    release();
  }, POLL_MS);
}
