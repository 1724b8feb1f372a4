// A flow as text: its progress by phase for a terminal or a model, and its Markdown report.
import { clip, oneLine, plainText } from "@shepherd/base/text";
import { padToWidth, widthOf } from "@shepherd/base/width";
import { hasEnded, totalUsage, worktreeLines } from "@shepherd/launcher-core";
import { CRASH_REASON, type Flow, isOpen, type StepRecord } from "./records.ts";

/** Not every model has a price, and a partial sum must not pass for the whole. */
function spendOf(steps: StepRecord[]): [tokens: string, cost: string] {
  const total = totalUsage(steps.map(({ usage }) => usage));
  const isPartial = steps.some((step) => step.usage?.costUsd === null);
  const mark = total?.costSource === "estimate" ? "~" : "";
  const cost =
    total?.costUsd == null
      ? ""
      : `${isPartial ? "at least " : ""}${mark}$${total.costUsd.toFixed(total.costUsd < 1 ? 4 : 2)}`;
  return [total ? total.tokens.toLocaleString("en-US") : "", cost];
}

function headlineOf(flow: Flow): string {
  const [tokens, cost] = spendOf(flow.steps);
  const parts = [`${flow.name} (${flow.id}): ${flow.state.replace("_", " ")}`, tokens && `${tokens} tokens`, cost];
  return oneLine(parts.filter(Boolean).join(" · "));
}

export function titleOf({ label, round }: StepRecord): string {
  return oneLine(round === null ? label : `${label}, round ${round}`);
}

export function statusOf({ state, verdict, attention, problem }: StepRecord): string {
  const detail = verdict ?? attention?.text ?? problem;
  return detail ? `${state}: ${clip(oneLine(detail), 200)}` : state;
}

function nextStepOf({ id, state }: Flow): string | undefined {
  if (state === "done" || state === "running") return undefined;
  if (state === "blocked") return `Attend to the step in its pane, then: shepherd-launch flow wait ${id}`;
  if (state === "needs_decision")
    return `The decision is the user's. Pass it on with: shepherd-launch flow resume ${id} "DECISION"`;
  return `Finished steps are kept. To go on: shepherd-launch flow resume ${id}`;
}

export function crashNoteOf(flow: Flow): string {
  const crashed: Flow = { ...flow, state: "crashed", steps: [] };
  return [headlineOf(crashed), CRASH_REASON, nextStepOf(crashed)].join("\n");
}

function notesOf(flow: Flow): string[] {
  const notes = [flow.reason, ...flow.warnings.map((warning) => `Warning: ${warning}`), nextStepOf(flow)];
  return notes.flatMap((note) => (note ? plainText(note) : []));
}

function worktreeNotesOf({ id, worktrees, state }: Flow): string[] {
  const isChoice = worktrees.length > 1 && state === "done";
  const removal = `To remove all but one: shepherd-launch worktree remove ${id} --except BRANCH`;
  return [...worktrees.flatMap(worktreeLines), ...(isChoice ? [removal] : [])].map((line) => plainText(line));
}

export function progressOf(flow: Flow): string {
  const width = Math.max(0, ...flow.steps.map((step) => widthOf(titleOf(step))));
  const phases = flow.phases.flatMap((phase) => {
    const steps = flow.steps.filter((step) => step.phase === phase && step.retry !== "yes");
    const done = steps.filter((step) => step.state === "done").length;
    const count = steps.length > 0 ? `${done}/${steps.length}` : isOpen(flow) ? "to come" : "not run";
    const rows = steps.map(
      (step) => `  ${padToWidth(titleOf(step), width)}  ${statusOf(step)}${hasEnded(step) ? "" : ` (${step.name})`}`,
    );
    return [`${oneLine(phase)}: ${count}`, ...rows];
  });
  return [headlineOf(flow), ...phases, ...worktreeNotesOf(flow), ...notesOf(flow), `Report: ${flow.report}`].join("\n");
}

/** What a parent is told: how it went, then the answer. */
export function summaryOf(flow: Flow, answer: string): string {
  return answer ? `${progressOf(flow)}\n\n${plainText(answer)}` : progressOf(flow);
}

export function reportOf(flow: Flow, task: string, answer: string): string {
  const row = (cells: string[]) => `| ${cells.map((cell) => oneLine(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  const table = [
    row(["Phase", "Step", "Agent", "State", "Tokens", "Cost", "Answer"]),
    "|---|---|---|---|--:|--:|---|",
    ...flow.steps.map((step) =>
      row([
        step.phase,
        titleOf(step),
        step.agent ?? "",
        statusOf(step),
        ...spendOf([step]),
        step.output ? `[${step.name}](<${step.output}>)` : "",
      ]),
    ),
    row(["Total", "", "", "", ...spendOf(flow.steps), ""]),
  ];
  const worktrees = [...new Set(flow.steps.flatMap((step) => (step.worktree ? `- ${step.worktree}` : [])))];
  const section = (heading: string, body: string) => (body ? [`## ${heading}`, plainText(body)] : []);
  const parts = [
    `# ${headlineOf(flow)}`,
    ...notesOf(flow),
    ...section("Task", task),
    ...section("Steps", table.join("\n")),
    ...section(
      "Worktrees",
      (flow.worktrees.length > 0 ? worktreeNotesOf(flow).map((line) => `    ${line}`) : worktrees).join("\n"),
    ),
    ...section("Decisions", flow.grants.flatMap(({ decision }) => decision ?? []).join("\n\n")),
    ...section("Answer", answer),
  ];
  return `${parts.join("\n\n")}\n`;
}
