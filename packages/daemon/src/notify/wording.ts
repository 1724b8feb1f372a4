// What a notification says.
import { displayName } from "@shepherd/base/agent-names";
import { activityText } from "@shepherd/base/agent-words";
import { withoutMarkdown } from "@shepherd/base/markdown";
import { keepFileNames, withoutFolders } from "@shepherd/base/terminal/short-paths";
import { clip, oneLine } from "@shepherd/base/text";
import { truncate, widthOf } from "@shepherd/base/width";
import type { Outcome, OutcomeKind } from "@shepherd/protocol";

export interface Toast {
  title: string;
  body: string;
  sound: "request" | "done";
}

/** Herdr cuts a longer title or body with no mark. */
const TITLE_CHARS = 80;
const BODY_CHARS = 240;
/** What Herdr's own toast shows of a body in an 80-column terminal. */
const VISIBLE_CELLS = 74;
const NAME_CELLS = 36;
const LISTED = 6;

const WORDS: Record<OutcomeKind, [verb: string, withoutText: string]> = {
  blocked: ["needs you", "It waits for an answer."],
  failed: ["failed", "Its turn ended in an error."],
  stalled: ["stalled", "Its turn is open, and nothing runs."],
  exited: ["exited", "It left in the middle of its turn."],
  completed: ["finished", "Its turn is over."],
  interrupted: ["was interrupted", "Its turn was stopped."],
};

const whoIs = ({ agent, host }: Outcome, cells: number) =>
  truncate(`${host ? `${host}/` : ""}${displayName(agent)}`, cells).text;

function whatOf({ outcome, text, agent }: Outcome, cells: number): string {
  if (!text) return WORDS[outcome][1];
  if (outcome !== "blocked" && outcome !== "stalled")
    return truncate(oneLine(outcome === "failed" ? text : withoutMarkdown(text)), cells).text;
  const activity = activityText(oneLine(text), agent.cwd);
  // Folders go only where that lets all of it be seen, since a desktop shows more than Herdr does.
  const short = withoutFolders(activity, VISIBLE_CELLS);
  return keepFileNames(widthOf(short) <= VISIBLE_CELLS ? short : activity, cells);
}

function single(outcome: Outcome) {
  const { agent, workspaceLabel, paneId } = outcome.agent;
  const title = `${whoIs(outcome, NAME_CELLS)} ${WORDS[outcome.outcome][0]} (${agent} in ${workspaceLabel ?? paneId})`;
  return { title, body: whatOf(outcome, BODY_CHARS) };
}

function merged(outcomes: Outcome[]) {
  const listed = outcomes.slice(0, LISTED);
  const more = outcomes.length > LISTED ? [`${outcomes.length - LISTED} more`] : [];
  const cells = Math.floor((BODY_CHARS - 12) / listed.length) - 3;
  const parts = listed.map((each) => {
    const who = `${whoIs(each, 16)}${each.outcome === "blocked" ? "" : ` ${WORDS[each.outcome][0]}`}: `;
    return who + whatOf(each, cells - widthOf(who));
  });
  const verb = outcomes.every(({ outcome }) => outcome === "completed") ? "finished" : "need you";
  // The names are in the title too, because Herdr's own toast shows only the start of the body.
  const names = listed.map((each) => whoIs(each, 16)).join(", ");
  return { title: `${outcomes.length} agents ${verb}: ${names}`, body: [...parts, ...more].join(" · ") };
}

/** One notification for all of these outcomes, of which there is at least one. */
export function toastOf(outcomes: Outcome[]): Toast {
  const [first, second] = outcomes;
  const { title, body } = first && !second ? single(first) : merged(outcomes);
  const sound = outcomes.every(({ outcome }) => outcome === "completed") ? "done" : "request";
  return { title: clip(title, TITLE_CHARS), body: clip(body, BODY_CHARS), sound };
}
