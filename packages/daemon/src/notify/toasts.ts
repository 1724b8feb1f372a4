import { setTimeout as sleep } from "node:timers/promises";
import { isHerdrError } from "@shepherd/herdr";
import type { Session } from "../panes/session.ts";
import type { Notice } from "./notice.ts";
import { type Toast, toastOf } from "./wording.ts";

/** Outcomes that come within this time share a notification. It is also how often Herdr accepts one. */
const GATHER_MS = 1000;
/** Herdr's own toasts last 8 s. */
const TEST_TRIES = 10;

/** Only these say for certain that nothing was shown, and that it may be later. */
const NOT_YET = new Set(["busy", "rate_limited", "herdr_unreachable", "server_unavailable"]);

/** Herdr's reason, or the code of the error. */
async function show(session: Session | undefined, toast: Toast): Promise<string> {
  if (!session || session.isHung) return "herdr_unreachable";
  try {
    return (await session.client.call("notification.show", toast)).reason;
  } catch (error) {
    if (!isHerdrError(error)) throw error;
    return error.code;
  }
}

export async function showTest(session: Session, toast: Toast): Promise<string> {
  for (let tries = 1; ; tries++) {
    const reason = await show(session, toast);
    if (tries === TEST_TRIES || (reason !== "busy" && reason !== "rate_limited")) return reason;
    await sleep(GATHER_MS);
  }
}

/** The notifications for one Herdr session. Whatever is waiting when Herdr is ready goes as one. */
export class ToastQueue {
  readonly #session: () => Session | undefined;
  readonly #onFault: (error: unknown) => void;
  #waiting: Notice[] = [];
  #timer: NodeJS.Timeout | undefined;
  #sending: Promise<void> | undefined;
  #isClosed = false;

  constructor(session: () => Session | undefined, onFault: (error: unknown) => void) {
    this.#session = session;
    this.#onFault = onFault;
  }

  add(notice: Notice): void {
    this.#waiting.push(notice);
    this.#schedule();
  }

  /** Resolves once Herdr's answer to a call that is under way has been recorded. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#sending;
  }

  #schedule(): void {
    if (this.#timer || this.#isClosed || this.#waiting.length === 0) return;
    this.#timer = setTimeout(async () => {
      this.#sending = this.#send().catch(this.#onFault);
      await this.#sending;
      this.#timer = undefined;
      this.#schedule();
    }, GATHER_MS);
  }

  async #send(): Promise<void> {
    const due = this.#waiting.splice(0).flatMap((notice) => {
      const outcome = notice.current();
      notice.setDone(true);
      return outcome ? { notice, outcome } : [];
    });
    if (due.length === 0) return;
    const reason = await show(this.#session(), toastOf(due.map(({ outcome }) => outcome)));
    if (!NOT_YET.has(reason)) return;
    this.#waiting.unshift(...due.map(({ notice }) => notice));
    for (const { notice } of due) notice.setDone(false);
  }
}
