import { keyHint, type MessageRenderer, type Theme, type ThemeColor } from "@mariozechner/pi-coding-agent";
import { Box, type Component, Spacer, Text, truncateToWidth } from "@mariozechner/pi-tui";
import { oneLine, plainText } from "../../../base/src/text.ts";
import { type CardEntry, updateCount, type WakeDetails } from "./message.ts";

const COLLAPSED_AGENTS = 3;

const SUCCESSES = ["completed", "done"];
const STATE_STYLES: [states: string[], mark: string, color: ThemeColor][] = [
  [SUCCESSES, "✓", "success"],
  [["failed", "exited", "rejected", "timed_out", "blockers"], "✗", "error"],
  [["blocked", "stalled", "help", "needs_decision", "capped", "concerns"], "!", "warning"],
];

export function stateLine({ label, state }: Pick<CardEntry, "label" | "state">, theme: Theme): string {
  const [, mark, color] = STATE_STYLES.find(([states]) => states.includes(state)) ?? [[], "•", "muted"];
  return `${theme.fg(color, mark)} ${theme.bold(oneLine(label))}  ${theme.fg(color, oneLine(state))}`;
}

/** The older Pis crash on a line that is wider than the terminal. */
function clipped(inner: Component): Component {
  return {
    render: (width) => inner.render(width).map((line) => truncateToWidth(line, width, "")),
    invalidate: () => inner.invalidate(),
  };
}

/** As much of a text as fits on one indented line. */
function firstLine(text: string, theme: Theme): Component {
  const line = theme.fg("customMessageText", `  ${oneLine(text)}`);
  return { render: (width) => [truncateToWidth(line, width, "…")], invalidate() {} };
}

function collapsedRows(entries: CardEntry[], theme: Theme): Component[] {
  const latest = [...new Map(entries.map((entry) => [entry.subject, entry])).values()];
  // Successes go last, so that a failure or a question is not among the hidden rows.
  latest.sort((a, b) => Number(SUCCESSES.includes(a.state)) - Number(SUCCESSES.includes(b.state)));
  const hidden = latest.length - COLLAPSED_AGENTS;
  const more = hidden > 0 ? theme.fg("muted", `and ${hidden} more · `) : "";
  const rows = latest.slice(0, COLLAPSED_AGENTS).flatMap((entry) => {
    const heading = new Text(stateLine(entry, theme), 0, 0);
    // An answer can wait until the card is expanded, but a question or an error is what the person must act on.
    return entry.text && !SUCCESSES.includes(entry.state) ? [heading, firstLine(entry.text, theme)] : [heading];
  });
  return [...rows, new Text(more + keyHint("app.tools.expand", "to expand"), 0, 0)];
}

function expandedRows(entries: CardEntry[], theme: Theme): Component[] {
  return entries.flatMap((entry) => [
    new Spacer(1),
    new Text(stateLine(entry, theme), 0, 0),
    // Indented, so that no line of an answer looks like a row of the card.
    ...(entry.text ? [new Text(theme.fg("customMessageText", plainText(entry.text)), 2, 0)] : []),
  ]);
}

export const renderCard: MessageRenderer<WakeDetails> = ({ details }, { expanded }, theme) => {
  if (details?.version !== 1) return undefined;
  const card = new Box(1, 1, (text) => theme.bg("customMessageBg", text));
  const count = theme.fg("muted", ` · ${updateCount(details.entries.length)}`);
  card.addChild(new Text(theme.fg("customMessageLabel", theme.bold("◆ Shepherd")) + count, 0, 0));
  for (const row of (expanded ? expandedRows : collapsedRows)(details.entries, theme)) card.addChild(row);
  return clipped(card);
};
