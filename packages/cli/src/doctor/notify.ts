import type { ResponseOf } from "@shepherd/protocol";
import * as z from "zod";
import { type Finding, findingsIn } from "./finding.ts";
import { herdrConfigPath, RELOAD, readHerdrConfig } from "./herdr-config.ts";

const { ok, warning } = findingsIn("notify");

const Toast = z.object({
  delivery: z.enum(["off", "herdr", "terminal", "system"]).optional(),
  /** The older way to say `delivery = "herdr"`. */
  enabled: z.boolean().default(false),
  delay_seconds: z.number().default(1),
});
const Config = z.object({ ui: z.object({ toast: Toast.prefault({}) }).prefault({}) });

/** No setting turns off Herdr's own toasts alone, but they wait for this long and ours do not. It allows no more. */
const LONGEST_DELAY = "delay_seconds = 3600";
/** From this delay up, Herdr's toast is a reminder and no double. */
const REMINDER_SECONDS = 60;

function checkToasts(hasCommand: boolean): Finding {
  const config = readHerdrConfig(Config, "[ui.toast]");
  if (typeof config === "string") return warning(config, `Correct it, ${RELOAD}.`);
  const { enabled, delivery = enabled ? "herdr" : "off", delay_seconds } = config.ui.toast;
  const where = `under [ui.toast] in ${herdrConfigPath()}, ${RELOAD}`;
  if (delivery === "off" && hasCommand) return ok("On, through notify.command alone: Herdr's toasts are off.");
  if (delivery === "off") {
    const fix = `Put this ${where}:\ndelivery = "herdr"\n${LONGEST_DELAY}`;
    return warning("On, but Herdr's toasts are off, so it shows none of Shepherd's.", fix);
  }
  if (delay_seconds >= REMINDER_SECONDS) return ok(`On, with Herdr's delivery "${delivery}".`);
  const fix = `To hold back its own toasts and sounds, put this ${where}:\n${LONGEST_DELAY}`;
  return warning("Herdr's own toast for a blocked agent doubles Shepherd's.", fix);
}

export function checkNotify({ on, hasCommand, commandFailure: failure }: ResponseOf<"notify">): Finding[] {
  if (!on) return [ok("Off.")];
  const fix = "Run `shepherd notify test` to see what it prints.";
  return [checkToasts(hasCommand), ...(failure ? [warning(`At ${failure.at}, ${failure.message}`, fix)] : [])];
}
