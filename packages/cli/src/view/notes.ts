// The facts that are worth a line under an agent's row. `agent list`, `agent get` and `top` all show them.
import { limitWarnings } from "@shepherd/base/limits";
import type { Span } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { Agent } from "@shepherd/protocol/records";
import { conflictNote, planNote } from "./activity.ts";

/** Undefined when there is nothing to tell. `agents` are all those that are shown with this one. */
type Note = (agent: Agent, agents: Agent[], screen: Screen) => Span | undefined;

const limitNote: Note = ({ history, endedAt }, _, { now }) => {
  const warnings = endedAt ? [] : limitWarnings(history, now);
  return warnings.length > 0 ? [`! ${warnings.join(" · ")}`, "yellow"] : undefined;
};

/** The most urgent comes first, since a narrow terminal cuts the line's end. */
const NOTES: Note[] = [conflictNote, limitNote, planNote];

export const isWarning = ([, tone]: Span) => tone === "red" || tone === "yellow";

export function notesOf(agent: Agent, agents: Agent[], screen: Screen): Span[] {
  return NOTES.map((note) => note(agent, agents, screen)).filter((span) => span !== undefined);
}
