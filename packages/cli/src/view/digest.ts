import { basename } from "node:path";
import { describeConflicts, planProgress, relativeTo } from "@shepherd/base/activity";
import { displayName } from "@shepherd/base/agent-names";
import { needsAttention } from "@shepherd/base/agent-state";
import { formatCost, pluralize } from "@shepherd/base/quantities";
import { block, line, type Span } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import { oneLine } from "@shepherd/base/text";
import { truncate } from "@shepherd/base/width";
import type { DigestEntry, DigestTurn } from "@shepherd/protocol/activity";
import type { ResponseOf } from "@shepherd/protocol/routes";
import { linesChanged } from "./files.ts";
import { limitNotes, noteLines } from "./notes.ts";
import { age, ago, gist, homeRelative, OUTCOME_TONES, statusOf } from "./words.ts";

/** The agents share this many turns, but each gets at least a few. */
const TURNS_ON_SCREEN = 24;
const LEAST_TURNS = 4;
const AGE_WIDTH = 5;
const MARGIN = " ".repeat(AGE_WIDTH + 1);

const MARKS: Record<DigestTurn["outcome"], string> = {
  completed: "✓",
  working: "▸",
  blocked: "?",
  failed: "✗ failed:",
  interrupted: "! interrupted:",
  exited: "! exited:",
  stalled: "! stalled:",
};

function endingOf({ outcome, text }: DigestTurn, otherwise?: string | null): Span {
  const words = gist(text) || otherwise;
  const mark = words ? `${MARKS[outcome]} ${words}` : `${MARKS[outcome][0]} ${outcome}`;
  if (outcome === "completed") return [mark];
  return [mark, outcome === "working" ? "yellow" : OUTCOME_TONES[outcome]];
}

const promptOf = ({ prompt }: DigestTurn) => prompt && `› ${gist(prompt)}`;

/** One line that begins with `margin`, which is as wide as `MARGIN`. */
function row(spans: Span[], screen: Screen, margin = MARGIN): string[] {
  const text = line(spans, screen, "  ", screen.width - MARGIN.length);
  return text ? [margin + text] : [];
}

/** The latest turn gets a line for its prompt and two for its ending. An earlier one gets one line in all. */
function turnLines(turn: DigestTurn, { agent, turns }: DigestEntry, screen: Screen): string[] {
  const margin = `${age(turn.at, screen).padStart(AGE_WIDTH)} `;
  const room = screen.width - MARGIN.length;
  if (turn !== turns.at(-1)) {
    return row([[truncate(oneLine(promptOf(turn) ?? ""), room >> 1).text, "dim"], endingOf(turn)], screen, margin);
  }
  const [text, tone] = endingOf(turn, agent.history.activity);
  const [asked = ""] = row([[promptOf(turn), "dim"]], screen, margin);
  const cut = truncate(oneLine(text ?? ""), 2 * room - (room >> 2)).text;
  // Further lines begin under the words, and not under their mark.
  const [first = "", ...wrapped] = block([cut, tone], { ...screen, wrapAt: screen.width - 2 }, MARGIN);
  const rest = wrapped.map((each) => `  ${each}`);
  return asked ? [asked, first, ...rest] : [margin + first.slice(MARGIN.length), ...rest];
}

function filesLine({ agent, files }: DigestEntry, screen: Screen): string[] {
  if (files.length === 0) return [];
  const totals = `${pluralize(files.length, "file")}, ${linesChanged(files)}:`;
  const paths = files.slice(0, 20).map(({ path }) => homeRelative(relativeTo(agent.cwd, path)) ?? "");
  const hasRoom = `${MARGIN}${totals}  ${paths.join(", ")}`.length <= screen.width;
  return row([[totals, "cyan"], [paths.map((path) => (hasRoom ? path : basename(path))).join(", ")]], screen);
}

/** A conflict that `list` has stopped showing still happened in this period. */
function conflictLine({ agent, files }: DigestEntry, screen: Screen): string[] {
  const earlier = files.filter(({ conflict }) => conflict).map(({ path }) => relativeTo(agent.cwd, path));
  const words = describeConflicts(agent.history.conflicts, agent.cwd) ?? earlier.join(", ");
  return row([[words && `! conflict: ${words}`, "red"]], screen);
}

function entryLines(entry: DigestEntry, mostTurns: number, screen: Screen): string[] {
  const { agent, turns, earlierTurns, usage } = entry;
  const plan = planProgress(agent.history.plan);
  const heading: Span[] = [
    [truncate(displayName(agent), screen.width >> 1).text, "bold"],
    statusOf(agent),
    [agent.endedAt ? agent.id : agent.paneId, "dim"],
    [usage && formatCost(usage)],
    [plan?.step && `${plan.count} ${plan.step}`, "dim"],
  ];
  const hidden = earlierTurns + Math.max(turns.length - mostTurns, 0);
  return [
    "",
    line(heading, screen, " · ", screen.width),
    ...row([[hidden > 0 ? pluralize(hidden, "earlier turn") : "", "dim"]], screen),
    ...turns.slice(-mostTurns).flatMap((turn) => turnLines(turn, entry, screen)),
    ...filesLine(entry, screen),
    ...conflictLine(entry, screen),
    ...noteLines(limitNotes(agent, screen), screen, MARGIN),
  ];
}

function totalCost(entries: DigestEntry[]): string {
  const priced = entries.flatMap(({ usage }) => (usage?.costUsd == null ? [] : usage));
  if (priced.length === 0) return "";
  const costUsd = priced.reduce((sum, usage) => sum + (usage.costUsd ?? 0), 0);
  const isExact = priced.every(({ costSource }) => costSource === "log");
  const isWhole = entries.every(({ usage }) => usage?.costUsd !== null);
  return `${isWhole ? "" : "at least "}${formatCost({ costUsd, costSource: isExact ? "log" : "estimate" })}`;
}

/** `mostTurns` is how many of each agent's latest turns to show. */
export function renderDigest({ since, agents }: ResponseOf<"digest">, screen: Screen, mostTurns?: number): string[] {
  if (agents.length === 0) return block([`Nothing has happened since ${ago(since, screen)}.`], screen);
  const turns = agents.reduce((sum, entry) => sum + entry.turns.length + entry.earlierTurns, 0);
  const files = new Set(agents.flatMap((entry) => entry.files.map(({ path }) => path))).size;
  const totals = [pluralize(agents.length, "agent"), pluralize(turns, "turn"), files && pluralize(files, "file")];
  const waiting = agents.filter(({ agent }) => needsAttention(agent.state)).map(({ agent }) => displayName(agent));
  const most = mostTurns ?? Math.max(Math.floor(TURNS_ON_SCREEN / agents.length), LEAST_TURNS);
  const hasMore = agents.some((entry) => entry.turns.length > most);
  return [
    ...block(
      [`In the last ${age(since, screen)}: ${[...totals, totalCost(agents)].filter(Boolean).join(", ")}.`, "bold"],
      screen,
    ),
    ...(waiting.length > 0 ? block([`Waiting for you: ${waiting.join(", ")}.`, "red"], screen) : []),
    ...agents.flatMap((entry) => entryLines(entry, most, screen)),
    ...(hasMore ? ["", ...block(["Raise --turns to see earlier ones.", "dim"], screen)] : []),
  ];
}
