import { holderOf } from "@shepherd/system/lock";
import { hasEnded, type Run } from "../records/run.ts";
import { lockFolder } from "../store/groups.ts";
import type { Supervisor } from "./supervisor.ts";

const POLL_MS = 100;
const FIRST_PROMPT_TIMEOUT_MS = 30_000;

/** Whether the first prompt is in the log, or may be long in coming. Nobody should queue behind a question for a person. */
function isPastItsStart(run: Run): boolean {
  const { sentAt, deliveredAt } = run.prompts[0] ?? {};
  const overdue = sentAt && Date.now() - Date.parse(sentAt) > FIRST_PROMPT_TIMEOUT_MS;
  return Boolean(deliveredAt || overdue || run.attention || run.attempts.at(-1)?.failure) || hasEnded(run);
}

/** For the kinds that need it, waits until no other child of that kind is starting, and then keeps the others waiting. */
export async function joinStartQueue(supervisor: Supervisor): Promise<void> {
  const { kind, startsOneAtATime } = supervisor.kind;
  const folder = lockFolder(supervisor.home, `starting-${kind}`);
  if (!startsOneAtATime || isPastItsStart(supervisor.run) || holderOf(folder)?.pid === process.pid) return;
  const lock = await supervisor.takeLock(folder);
  const timer = setInterval(() => {
    if (!isPastItsStart(supervisor.run)) return;
    clearInterval(timer);
    lock.release();
  }, POLL_MS);
}
