// What the owner's model is told of the other agents: all of them once, and from then on only what has changed.
import type { Agent, AgentState } from "@shepherd/protocol";
import { describeConflicts } from "../../base/src/activity.ts";
import { byNeed, replyOf } from "../../base/src/agent-state.ts";
import { nearLimits } from "../../base/src/limits.ts";
import { clip, oneLine } from "../../base/src/text.ts";
import { untrustedBlock, untrustedLine } from "../../base/src/untrusted.ts";
import { agentLabel } from "./label.ts";
import type { CardEntry } from "./wake/message.ts";

const BUDGET = 6000;
/** Above this many agents, each gets a brief line, so that more of them fit the budget. */
const DETAILED_LINES = 6;
/** The longest that each text may be, in a detailed line and in a brief one. */
const LENGTHS = {
  cwd: [120, 0],
  conflict: [200, 100],
  activity: [120, 60],
  failure: [120, 60],
  nearLimit: [60, 60],
  asked: [160, 60],
  said: [320, 120],
} as const;
const LONGEST = LENGTHS.said[0];

type TextName = keyof typeof LENGTHS;
const TEXT_NAMES = Object.keys(LENGTHS) as TextName[];
/** The model would take these to hold for ever, unless it were told of their end. */
const WARNINGS: TextName[] = ["conflict", "nearLimit"];

/** What the model is told of one agent. It holds no time or count, which would make every request report a change. */
export interface AgentFacts {
  id: string;
  label: string | undefined;
  pane: string;
  state: AgentState;
  isInterrupted: boolean;
  /** What it last said came before its latest prompt. */
  isAnswerOld: boolean;
  texts: Partial<Record<TextName, string>>;
}

function short(text: string | null | undefined, max: number): string | undefined {
  return text && max > 0 ? clip(oneLine(text.slice(0, 4 * max)), max) : undefined;
}

export function factsOf({
  id,
  name,
  agent,
  agentLabel: kindLabel = agent,
  paneId,
  state,
  cwd,
  history,
}: Agent): AgentFacts {
  const { activity, failure, lastUserMessage: asked, lastAssistantMessage: said } = history;
  const nearLimit = nearLimits(history, Date.now())
    .map(({ name }) => name)
    .join(", ");
  // The daemon may be of an earlier release than this extension.
  const conflict = describeConflicts(history.conflicts ?? [], cwd);
  const texts = { cwd, conflict, activity, failure, nearLimit, asked: asked?.text, said: said?.text };
  return {
    id,
    label: short(agentLabel(name, kindLabel), 80),
    pane: paneId,
    state,
    isInterrupted: history.turn === "interrupted",
    isAnswerOld: Boolean(said) && !replyOf(history),
    texts: Object.fromEntries(TEXT_NAMES.map((key) => [key, short(texts[key], LONGEST)])),
  };
}

function lineOf({ label, pane, state, isInterrupted, isAnswerOld, texts }: AgentFacts, isDetailed: boolean): string {
  const shown = TEXT_NAMES.map((key) => [
    key === "said" && isAnswerOld ? "saidEarlier" : key,
    short(texts[key], LENGTHS[key][isDetailed ? 0 : 1]),
  ]);
  return untrustedLine({
    agent: label,
    pane,
    state,
    interrupted: isInterrupted || undefined,
    ...Object.fromEntries(shown),
  });
}

/** Lists as many agents as fit the budget, starting with those that need attention. */
function block(agents: AgentFacts[]): string {
  const lines: string[] = [];
  let left = BUDGET;
  for (const agent of agents.toSorted((a, b) => byNeed(a, b) || (a.id < b.id ? -1 : 1))) {
    const line = lineOf(agent, agents.length <= DETAILED_LINES);
    left -= line.length + 1;
    if (left < 0) break;
    lines.push(line);
  }
  const omitted = agents.length - lines.length;
  return (
    untrustedBlock(lines) + (omitted > 0 ? `\n${omitted} more are left out; \`shepherd agent list\` shows all.` : "")
  );
}

/** The agent without the texts that the model has from `known` or has just read in an update. */
function withNewTexts(agent: AgentFacts, known: AgentFacts | undefined, updates: CardEntry[]): AgentFacts {
  const read = new Set<string | undefined>(updates.flatMap(({ text }) => short(text, LONGEST) ?? []));
  const isNew = (key: TextName) =>
    agent.texts[key] !== known?.texts[key] && (key === "asked" || !read.has(agent.texts[key]));
  const textOf = (key: TextName) => agent.texts[key] ?? (WARNINGS.includes(key) ? "no longer" : undefined);
  return { ...agent, texts: Object.fromEntries(TEXT_NAMES.filter(isNew).map((key) => [key, textOf(key)])) };
}

/** Maps an outcome to the state that it leaves. `done` counts as `idle`, which it becomes when the person looks. */
function comparableState(stateOrOutcome: string): string {
  if (stateOrOutcome === "exited") return "ended";
  return stateOrOutcome === "completed" || stateOrOutcome === "done" ? "idle" : stateOrOutcome;
}

function isWorthReporting(change: AgentFacts, known: AgentFacts | undefined, updates: CardEntry[]): boolean {
  if (!known || known.label !== change.label || known.pane !== change.pane) return true;
  const knownState = updates.findLast(({ subject }) => subject === change.id)?.state ?? known.state;
  const isNewlyInterrupted = change.isInterrupted && !known.isInterrupted;
  return (
    comparableState(knownState) !== comparableState(change.state) ||
    isNewlyInterrupted ||
    Object.values(change.texts).some(Boolean)
  );
}

/** `updates` are those that the model has just read, whose texts are not repeated. */
export function describeAgents(agents: AgentFacts[], updates: CardEntry[]): string {
  const heading = "Shepherd's snapshot of the other agents in this Herdr workspace. It replaces any earlier snapshot.";
  if (agents.length === 0) return `${heading} There are none at present.`;
  return [
    `${heading} It is background, not from the user. From here on you are told only what changes.`,
    block(agents.map((agent) => withNewTexts(agent, undefined, updates))),
    "Texts are excerpts. `shepherd agent read PANE` shows an agent's conversation.",
  ].join("\n");
}

/** Describes what differs from `known` and is not already in `updates`. Returns undefined if nothing does. */
export function describeChanges(known: AgentFacts[], agents: AgentFacts[], updates: CardEntry[]): string | undefined {
  const before = new Map(known.map((agent) => [agent.id, agent]));
  const present = new Set(agents.map(({ id }) => id));
  const gone = known.filter(({ id }) => !present.has(id)).map((agent): AgentFacts => ({ ...agent, state: "ended" }));
  const changes = [...agents, ...gone]
    .map((agent) => withNewTexts(agent, before.get(agent.id), updates))
    .filter((change) => isWorthReporting(change, before.get(change.id), updates));
  return changes.length > 0 ? `Changes to Shepherd's snapshot, not from the user:\n${block(changes)}` : undefined;
}
