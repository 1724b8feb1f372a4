import { line, type Span } from "@shepherd/base/terminal/layout";
import { paint, type Screen, type Tone } from "@shepherd/base/terminal/screen";
import { oneLine } from "@shepherd/base/text";
import { truncate } from "@shepherd/base/width";
import type { WatchEvent } from "@shepherd/protocol/routes";
import { gist, nameOf, OUTCOME_TONES, ROLE_TONES, statusOf } from "./words.ts";

const NAME_CELLS = 12;
const WHAT_CELLS = 14;
const TIME_CELLS = 8;

function padded([text, tone]: Span, cells: number, screen: Screen): string {
  const shown = truncate(oneLine(text ?? ""), cells);
  return paint(shown.text, tone, screen) + " ".repeat(cells - shown.width + 2);
}

function facts(event: Exclude<WatchEvent, { type: "ready" }>): {
  at?: string;
  what: Span;
  text?: string | null;
  tone?: Tone;
} {
  switch (event.type) {
    case "outcome":
      return {
        at: event.at,
        what: [`» ${event.outcome}`, OUTCOME_TONES[event.outcome]],
        text: event.outcome === "blocked" ? event.text : gist(event.text),
      };
    case "message": {
      const what: Span = [event.toolName ? `▸ ${event.toolName}` : event.role, ROLE_TONES[event.role]];
      return {
        at: event.timestamp,
        what,
        text: event.input ?? (event.role === "tool_result" ? event.text : gist(event.text)),
        tone: "dim",
      };
    }
    case "agent": {
      const { change, agent } = event;
      if (change === "removed") return { what: ["× ended", "dim"] };
      return { what: statusOf(agent), text: change === "added" ? `${agent.agent} in ${agent.paneId}` : "" };
    }
  }
}

/** One line: when, who, what. */
export function eventLine(event: WatchEvent, screen: Screen): string {
  if (event.type === "ready") return paint("Watching. Press Ctrl+C to stop.", "dim", screen);
  const { at, what, text, tone } = facts(event);
  const time = new Date(at ?? screen.now).toTimeString().slice(0, TIME_CELLS);
  const start =
    padded([time, "dim"], TIME_CELLS, screen) +
    padded([nameOf(event.agent), "bold"], NAME_CELLS, screen) +
    padded(what, WHAT_CELLS, screen);
  const room = screen.width - (TIME_CELLS + NAME_CELLS + WHAT_CELLS + 6);
  return (start + line([[text, tone]], screen, "", room)).trimEnd();
}
