import { pluralize } from "@shepherd/base/quantities";
import { hasEnded, type Run, type Worktree } from "../records/run.ts";
import { abridged } from "./lists.ts";
import { formatUsage } from "./usage.ts";

const MOST_LISTED = 20;

const listed = (items: string[]) => abridged(items, MOST_LISTED).map((item) => `  ${item}`);

export function worktreeLines(worktree: Worktree): string[] {
  const { branch, base, path, head, commits = [], changedFiles = [], dirty, merge, error } = worktree;
  const place = `Worktree: ${branch}${path ? ` in ${path}` : ""}, base ${base.slice(0, 12)}`;
  if (!head) return [error ? `${place}; its state is unknown: ${error}` : place];
  const counts = `${pluralize(commits.length, "commit")}, ${pluralize(changedFiles.length, "changed file")}`;
  return [
    `${place}, head ${head.slice(0, 12)}, ${counts}, ${dirty ? "uncommitted changes" : "clean"}`,
    ...listed(commits.map(({ id, subject }) => `${id.slice(0, 12)} ${subject}`)),
    ...listed(changedFiles),
    ...(merge ? [`To merge it: ${merge}`] : []),
  ];
}

function attentionLines({ attention, name, child }: Run): string[] {
  if (!attention) return [];
  const reply = `\`shepherd-launch send ${name} TEXT\``;
  const pane = `pane ${child?.paneId}`;
  const lead = {
    startup: `A screen in ${pane} needs a person before it can start:`,
    approval: `It needs a person's answer in ${pane}:`,
    draft: `Nothing is typed into ${pane} until a person has sent or cleared what is there:`,
    help: `It asks for help; answer with ${reply}:`,
    interrupted: `It goes on when told to, in ${pane} or with ${reply}.`,
    stalled: `It seems stuck; look at ${pane}, or stop it.`,
  };
  return [lead[attention.kind], attention.text];
}

function checkLines({ check }: Run): string[] {
  if (!check?.verdict) return [];
  const rounds = check.rounds > 1 ? ` after ${check.rounds} rounds` : "";
  const failed = check.verdict === "rejected" || check.verdict === "error";
  return [`Check ${check.verdict}${rounds}: ${check.command}`, ...(failed && check.output ? [check.output] : [])];
}

/** The run's state and then its answer, in words for a model or a person. */
export function describeRun(run: Run, answer = run.result?.text): string {
  const { result, cancel } = run;
  const last = run.attempts.at(-1);
  const about = [last?.kind, last?.profile ?? last?.model, formatUsage(run.usage)].filter(Boolean).join(", ");
  const cut = result && answer === result.text && answer.length < result.chars;
  const written = run.output && (run.state === "done" || run.state === "rejected");
  const facts = [
    `${run.name}: ${run.state.replace("_", " ")}${about && ` (${about})`}`,
    ...run.attempts
      .slice(0, -1)
      .map(({ profile, model, kind, failure }) => `Fell back from ${profile ?? model ?? kind}: ${failure?.text}`),
    ...(run.failure ? [run.failure.text] : []),
    ...attentionLines(run),
    ...(cancel ? [`Stop ${cancel.state}${cancel.evidence ? `: ${cancel.evidence}` : ""}`] : []),
    ...checkLines(run),
    ...(run.worktree ? worktreeLines(run.worktree) : []),
    ...run.warnings,
    ...(hasEnded(run) && run.pane === "open" ? [`It is still in pane ${run.child?.paneId}.`] : []),
    ...(written ? [`Its answer is in ${run.output}`] : []),
  ].join("\n");
  if (!answer || written) return facts;
  return `${facts}\n\n${answer}${cut ? `\n[${result.chars} characters in all: ${result.path}]` : ""}`;
}
