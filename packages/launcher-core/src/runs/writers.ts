// Runs that could overwrite each other's work.
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import { everyRun } from "../actions/find.ts";
import { hasEnded, type Run } from "../records/run.ts";
import type { Spec } from "../records/spec.ts";
import { isAncestor, isLive } from "../rules/groups.ts";
import { ifPresent } from "../store/files.ts";
import { readGroup, readSpec } from "../store/runs.ts";

const READING_TOOL = /^(read|grep|glob|find|ls|webfetch|websearch)$/i;

export function onlyReads({ readOnly, tools }: Spec): boolean {
  return readOnly || (tools?.every((tool) => READING_TOOL.test(tool)) ?? false);
}

/** The top of the checkout that holds `cwd`, or outside git `cwd` itself. */
export function checkoutOf(cwd: string): string {
  for (let folder = cwd; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
  }
  return cwd;
}

function shareCheckout(a: Run, b: Run): boolean {
  if (a.worktree && b.worktree)
    return a.worktree.repository === b.worktree.repository && a.worktree.branch === b.worktree.branch;
  const placeOf = ({ worktree, cwd }: Run) => (worktree ? worktree.path : checkoutOf(cwd));
  return placeOf(a) === placeOf(b);
}

/**
 * Refuses a second writer to a worktree or an output file. Elsewhere it returns a warning, since children often share
 * the user's own checkout only to read it. An agent that delegates is no rival to its own children.
 */
export function checkWriters(home: string, run: Run, spec: Spec): string[] {
  // Reading every group takes time, and only a refusal needs it. A linked worktree's `.git` is a file.
  const isLinked = ifPresent(() => statSync(join(checkoutOf(run.cwd), ".git")))?.isFile();
  const all = run.worktree || run.output || isLinked ? everyRun(home) : readGroup(home, run.parent.group);
  const others = all.filter((other) => other.childId !== run.childId && isLive(other));
  const refuse = ({ name, id }: Run, place: string, advice: string) =>
    new ShepherdError("in_use", `${name} (${id}) is writing to ${place}. Wait for it or stop it, or ${advice}.`);
  const sameOutput = others.find((other) => !hasEnded(other) && run.output && other.output === run.output);
  if (sameOutput) throw refuse(sameOutput, `${run.output}`, "name another file");
  if (onlyReads(spec)) return [];

  const writers = others.filter(
    (other) =>
      (other.state !== "done" || other.handDriven) &&
      shareCheckout(run, other) &&
      !isAncestor({ key: other.childId }, run, all) &&
      !isAncestor({ key: run.childId }, other, all) &&
      !onlyReads(readSpec(other)),
  );
  const advice = "give one of them --read-only or a --worktree of its own";
  const rival = writers.find((other) => !hasEnded(other) && (run.worktree || other.worktree));
  if (rival) throw refuse(rival, `the worktree ${(run.worktree ?? rival.worktree)?.branch}`, advice);
  const names = writers.map(({ name }) => name).join(", ");
  return names ? [`It shares its checkout with ${names}. If both edit, ${advice}.`] : [];
}
