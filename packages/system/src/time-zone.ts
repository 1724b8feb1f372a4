import { realpathSync } from "node:fs";
import { attempt } from "@shepherd/base/attempt";
import type { Environment } from "@shepherd/base/environment";

const ZONE_FILE = /zoneinfo[^/]*\/(?:posix\/|right\/)?(.+)$/;
const ZONE_NAME = /^(?:UTC|[A-Za-z]+\/[\w+/-]+)$/;
/** Such as `IST-5:30`, which counts hours westwards. */
const FIXED_RULE = /^(?:[A-Za-z]{3,}|<[^>]+>)([+-]?)(\d\d?)(?::(\d\d))?$/;

/**
 * This process's time zone, as a name or an offset that `Intl` takes. Asking `Intl` loads locale data, which takes
 * longer than a whole command, so the usual settings are read directly.
 */
export function localTimeZone({ TZ }: Environment): string {
  const setting = TZ === undefined ? "/etc/localtime" : TZ.replace(/^:/, "") || "UTC";
  if (ZONE_NAME.test(setting)) return setting;
  if (setting.startsWith("/")) {
    const file = attempt(() => realpathSync.native(setting));
    const name = file === null ? "UTC" : ZONE_FILE.exec(file)?.[1];
    if (name) return name;
  }
  const [, sign, hours, minutes = "00"] = FIXED_RULE.exec(setting) ?? [];
  if (hours) return `${sign === "-" ? "+" : "-"}${hours.padStart(2, "0")}:${minutes}`;
  const name: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return name && ZONE_NAME.test(name) ? name : (new Date().toString().match(/[+-]\d{4}/)?.[0] ?? "UTC");
}
