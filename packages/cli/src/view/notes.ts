// The facts that are worth a line under an agent's row. `agent list`, `digest` and `top` all show them.
import { limitWarnings } from "@shepherd/base/limits";
import { line, type Span } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import { widthOf } from "@shepherd/base/width";
import type { Agent } from "@shepherd/protocol/records";
import { conflictNote, planNote } from "./activity.ts";

const SEPARATOR = " · ";

export function limitNotes({ history, endedAt }: Agent, { now }: Screen): Span[] {
  return endedAt ? [] : limitWarnings(history, now).map((warning) => [`! ${warning}`, "yellow"]);
}

export const isWarning = ([, tone]: Span) => tone === "red" || tone === "yellow";

/** The most urgent comes first. */
export function notesOf(agent: Agent, screen: Screen): Span[] {
  return [conflictNote(agent), ...limitNotes(agent, screen), planNote(agent)].filter((note) => note !== undefined);
}

/** Notes share a line only where they fit whole, so that a long one never hides the next. */
export function noteLines(notes: Span[], screen: Screen, margin = "  "): string[] {
  const room = screen.width - margin.length;
  const lines: Span[][] = [];
  for (const note of notes) {
    const last = lines.at(-1);
    if (last && widthOf([...last, note].map(([text]) => text).join(SEPARATOR)) <= room) last.push(note);
    else lines.push([note]);
  }
  return lines.map((spans) => margin + line(spans, screen, SEPARATOR, room));
}
