// The panel that shows the selected agent's question, plan, files and cost.
import { planProgress, relativeTo, STEP_MARKS } from "@shepherd/base/activity";
import { displayName } from "@shepherd/base/agent-names";
import { replyOf } from "@shepherd/base/agent-state";
import { activityText } from "@shepherd/base/agent-words";
import { withoutMarkdown } from "@shepherd/base/markdown";
import { contextInUse, formatCost, formatTokens } from "@shepherd/base/quantities";
import { block, fields, line, type Span, table } from "@shepherd/base/terminal/layout";
import { paint, type Screen } from "@shepherd/base/terminal/screen";
import { keepFileNames } from "@shepherd/base/terminal/short-paths";
import { truncate } from "@shepherd/base/width";
import type { Agent, ResponseOf } from "@shepherd/protocol";
import { indented, situationOf } from "../view/agent-list.ts";
import { isWarning, notesOf } from "../view/notes.ts";
import { ago, folderOf, gist, homeRelative, statusOf } from "../view/words.ts";

export type Files = Pick<ResponseOf<"files">, "files" | "more">;

export interface Details {
  agent: Agent;
  /** Undefined until they have been fetched. */
  files: Files | undefined;
}

interface Section {
  title: string;
  lines: string[];
  /** The line from which to show it, if it has to be cut. */
  from?: number;
}

/** Its title, and a line each for the plan, the files and the cost. */
export const LEAST_PANEL_ROWS = 4;
/** From this height up, each part has a heading and lines of its own. */
const FULL_ROWS = 16;

const STEP_TONES = { completed: "dim", in_progress: "yellow", pending: undefined } as const;

const cutEnd = (text: string, cells: number) => truncate(text, cells).text;
const pathOf = (agent: Agent, path: string) => homeRelative(relativeTo(agent.cwd, path));
const countOf = ({ files, more }: Files) => `${files.length}${more ? "+" : ""}`;

function costText({ history: { usage, model } }: Agent): string {
  if (!usage) return "";
  const context = contextInUse(usage);
  const spent = formatCost(usage) || `${formatTokens(usage.totalTokens)} tokens`;
  return [spent, context && `context ${context}`, model].filter(Boolean).join(" · ");
}

/** What it asks or does, or else what it answered. */
function latestSection(agent: Agent): { title: string; text: Span } {
  const { state, lastOutcome, history, waitingSince, cwd } = agent;
  // The outcome has more of a long question than the history, and has one where no log does.
  const isOpen = state === "blocked" && lastOutcome?.outcome === "blocked";
  const asked = isOpen && waitingSince && lastOutcome.at >= waitingSince ? lastOutcome.text : null;
  const question = history.activity?.endsWith("…") ? (asked ?? history.activity) : (history.activity ?? asked);
  if (state === "blocked" && question) return { title: "asks", text: [activityText(question, cwd), "red"] };
  const situation = situationOf(agent);
  if (situation) return { title: "now", text: situation };
  return { title: "said", text: [withoutMarkdown(replyOf(history)?.text ?? "").replace(/\n\s*\n/g, "\n")] };
}

/** One line for each part. The first go first, since the agent's row mostly shows them too. */
function brief({ agent, files }: Details, screen: Screen, height: number): string[] {
  const { lastUserMessage, plan } = agent.history;
  const progress = planProgress(plan);
  const names = files?.files.map(({ path }) => path.slice(path.lastIndexOf("/") + 1)).join(", ");
  const { title, text } = latestSection(agent);
  const parts = fields(
    [
      ["task", gist(lastUserMessage?.text), undefined, cutEnd],
      [title, text[0], text[1], title === "said" ? cutEnd : keepFileNames],
      ["plan", progress && `${progress.count} ${progress.step ?? "done"}`, undefined, cutEnd],
      ["files", files && names && `${countOf(files)}: ${names}`, undefined, cutEnd],
      ["cost", costText(agent), undefined, cutEnd],
    ],
    screen,
  );
  return [
    line([[displayName(agent), "bold"], [agent.agent], statusOf(agent), [agent.paneId, "dim"]], screen),
    ...parts.slice(Math.max(0, parts.length - height + 1)),
  ];
}

function fileLines({ agent, files }: Details, screen: Screen): string[] {
  const [, ...rows] = table(
    files?.files ?? [],
    [
      {
        title: "",
        share: 1,
        cell: (file) => [pathOf(agent, file.path), file.conflict ? "red" : undefined, keepFileNames],
      },
      { title: "", cell: ({ added }) => [`+${added}`, "green"] },
      { title: "", cell: ({ removed }) => [`-${removed}`, "red"] },
      { title: "", optional: true, cell: ({ conflict }) => [conflict ? "conflict" : "", "red"] },
    ],
    { ...screen, width: screen.width - 2 },
  );
  return rows.map((row) => `  ${row}`);
}

function sectionsOf(details: Details, screen: Screen): Section[] {
  const { agent, files } = details;
  const { lastUserMessage, plan } = agent.history;
  const { title, text } = latestSection(agent);
  const wrapped = (span: Span) => (span[0] ? block(span, screen, "  ") : []);
  const steps = plan.flatMap(({ text, status }) =>
    indented([[`${STEP_MARKS[status]} ${text}`, STEP_TONES[status]]], screen),
  );
  const sections = [
    { title, lines: wrapped(text) },
    { title: "task", lines: wrapped([gist(lastUserMessage?.text).replace(/\s+/g, " ")]) },
    {
      title: `plan ${planProgress(plan)?.count}`,
      lines: steps,
      from: plan.findIndex(({ status }) => status !== "completed"),
    },
    { title: `files ${files && countOf(files)}`, lines: fileLines(details, screen) },
    { title: "cost", lines: indented([[costText(agent)]], screen) },
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}

/** Gives each section as many lines as it needs. If they do not all fit, the longest gives way, and a question last. */
function fitted(sections: Section[], height: number, screen: Screen): string[] {
  const sizes = sections.map(({ lines }) => lines.length);
  const hasGaps = height >= sizes.reduce((sum, size) => sum + Math.min(size, 3) + 2, 0);
  let excess = sizes.reduce((sum, size) => sum + size + (hasGaps ? 2 : 1), 0) - height;
  for (; excess > 0; excess--) {
    const weights = sizes.map((size, index) => (sections[index]?.title === "asks" ? 1 + (size - 1) / 4 : size));
    const longest = weights.indexOf(Math.max(...weights));
    sizes[longest] = Math.max(1, (sizes[longest] ?? 1) - 1);
  }
  return sections.flatMap(({ title, lines, from = 0 }, index) => {
    const size = sizes[index] ?? 1;
    const start = Math.max(0, Math.min(from, lines.length - size));
    const left = lines.length - size;
    const heading = left > 0 ? `${title} (${left} more not shown)` : title;
    return [...(hasGaps ? [""] : []), line([[heading, "dim"]], screen), ...lines.slice(start, start + size)];
  });
}

export function panelLines(details: Details, screen: Screen, height: number): string[] {
  if (height < FULL_ROWS) return brief(details, screen, height);
  const { agent } = details;
  const since = agent.waitingSince && ago(agent.waitingSince, screen);
  const top = [
    paint(line([[displayName(agent)]], screen), "bold", screen),
    line([statusOf(agent), [since], [agent.agent], [agent.paneId, "dim"]], screen),
    line([[agent.tabLabel && `tab ${agent.tabLabel}`, "dim"], [agent.branch, "dim"], folderOf(agent)], screen),
    ...notesOf(agent, screen)
      .filter(isWarning)
      .flatMap((note) => block(note, screen)),
  ];
  return [...top, ...fitted(sectionsOf(details, screen), height - top.length, screen)].slice(0, height);
}
