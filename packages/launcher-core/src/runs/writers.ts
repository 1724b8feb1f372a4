// Keeps runs from overwriting each other's work.
import { statSync } from "node:fs";
import { join } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import { ifPresent } from "@shepherd/system/files";
import { checkoutOf } from "@shepherd/system/git";
import { hasEnded, type Run } from "../records/run.ts";
import type { Spec } from "../records/spec.ts";
import { isAncestor, isLive } from "../rules/groups.ts";
import { isToolOfAnyKind } from "../settings/kinds.ts";
import { everyRun, readGroup } from "../store/runs.ts";
import { readSpec } from "../store/specs.ts";

export function onlyReads({ readOnly, tools }: Spec): boolean {
  return readOnly || (tools?.every((tool) => isToolOfAnyKind(tool, "reading")) ?? false);
}

function shareCheckout(a: Run, b: Run): boolean {
  if (a.worktree && b.worktree)
    return a.worktree.repository === b.worktree.repository && a.worktree.branch === b.worktree.branch;
  const placeOf = ({ worktree, cwd }: Run) => (worktree ? worktree.path : checkoutOf(cwd));
  return placeOf(a) === placeOf(b);
}

/**
 * Refuses a second writer to a worktree or an output file. Elsewhere it returns a warning, since children often share
 * the user's own checkout only to read it. An agent does not conflict with its own descendants.
 */
export function assertSoleWriter(home: string, run: Run, spec: Spec): string[] {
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
  const conflicting = writers.find((other) => !hasEnded(other) && (run.worktree || other.worktree));
  if (conflicting) throw refuse(conflicting, `the worktree ${(run.worktree ?? conflicting.worktree)?.branch}`, advice);
  const names = writers.map(({ name }) => name).join(", ");
  return names ? [`It shares its checkout with ${names}. If both edit, ${advice}.`] : [];
}
