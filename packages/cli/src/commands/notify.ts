import { block, type Span } from "@shepherd/base/terminal/layout";
import { screen } from "@shepherd/base/terminal/screen";
import type { NotifyTest } from "@shepherd/protocol/notify";
import type { ResponseOf } from "@shepherd/protocol/routes";
import { ask } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { answer } from "../output.ts";
import { ago } from "../view/words.ts";

const REASONS: Record<string, string> = {
  disabled: "its toasts are off. `shepherd doctor` says how to turn them on",
  no_foreground_client: "no terminal is attached to it",
  busy: "it kept showing other toasts",
  rate_limited: "it kept showing other toasts",
};

function testLines({ toasts, command }: NotifyTest): Span[] {
  const lines = toasts.map(({ session, shown, reason }): Span => {
    if (shown) return [`✓ Herdr session ${session} showed it.`, "green"];
    return [`✗ Herdr session ${session} did not show it: ${REASONS[reason] ?? reason}.`, "red"];
  });
  if (toasts.length === 0) lines.push(["✗ No Herdr session is running.", "red"]);
  if (command?.failure) lines.push([`✗ ${command.failure}\n${command.stderr}`, "red"]);
  else if (command) lines.push(["✓ notify.command ran.", "green"]);
  return lines;
}

function statusLines({ on, commandFailure: failure, test }: ResponseOf<"notify">): Span[] {
  if (test) return [...testLines(test), ...(on ? [] : [["Notifications are off: run `shepherd notify on`."] as Span])];
  if (!on) return [["Notifications are off."]];
  const advice = "Notifications are on. `shepherd notify test` sends one, and `shepherd doctor` checks Herdr's side.";
  return [[advice], ...(failure ? [[`${ago(failure.at, screen())}: ${failure.message}`, "red"] as Span] : [])];
}

export const notify: Handlers["notify"] = async (flags, [wanted]) => {
  const on = wanted === "on" || wanted === "off" ? wanted === "on" : undefined;
  const reply = await ask("notify", { on, test: wanted === "test" });
  answer(flags, reply, () => statusLines(reply).flatMap((span) => block(span, screen())));
  const { test } = reply;
  const hasFailed = test && (test.command ? test.command.failure !== null : !test.toasts.some(({ shown }) => shown));
  return hasFailed ? 1 : 0;
};
