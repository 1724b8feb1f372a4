import { ShepherdError } from "@shepherd/base/errors";
import { PERIOD_MS } from "../store/replies.ts";

/** The dates of one time zone. Formatting is slow, so each quarter of an hour is looked up once. */
export class Days {
  readonly timeZone: string | undefined;
  readonly #format: Intl.DateTimeFormat;
  readonly #days = new Map<number, string>();

  /** Without a zone, it is the daemon's own. */
  constructor(timeZone: string | undefined) {
    this.timeZone = timeZone;
    try {
      // Swedish writes dates as ISO 8601 does.
      this.#format = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short" });
    } catch {
      const advice = "Give a name such as Asia/Kolkata or an offset such as +05:30";
      throw new ShepherdError("invalid_request", `${JSON.stringify(timeZone)} is not a time zone. ${advice}.`);
    }
  }

  /** Such as `2026-05-31`. */
  of(time: number): string {
    const period = Math.floor(time / PERIOD_MS);
    let day = this.#days.get(period);
    if (day === undefined) {
      day = this.#format.format(time);
      this.#days.set(period, day);
    }
    return day;
  }
}
