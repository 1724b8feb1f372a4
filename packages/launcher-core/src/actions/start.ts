import { join } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import { clip, oneLine } from "@shepherd/base/text";
import { askDaemon } from "../clients/daemon.ts";
import type { Run } from "../records/run.ts";
import { checkRoom, freeName, isLive } from "../rules/groups.ts";
import { newPrompt } from "../rules/transitions.ts";
import { revive } from "../runs/supervisors.ts";
import { checkWriters } from "../runs/writers.ts";
import type { RunRequest } from "../settings/schemas.ts";
import { newId, writeAtomic, writeJson } from "../store/files.ts";
import { lockFolder } from "../store/groups.ts";
import { withLock } from "../store/lock.ts";
import { promptFile, readGroup, record, runFolder } from "../store/runs.ts";
import { refreshKept } from "./changes.ts";
import { type Context, herdrOf } from "./context.ts";
import { type Plan, planRun } from "./plan.ts";

const OLDEST_PROTOCOL = 17;

/** Held while a run is admitted, so that calls made at once cannot share a name or a worktree, or pass the cap. */
export const admissionLock = ({ home }: Context) => lockFolder(home, "admission");

/** Stores a run and hands it to a supervisor. With `previous`, it is that child's next task. */
export function createRun(
  context: Context,
  name: string,
  plan: Omit<Plan, "name" | "maxChildren">,
  previous?: Run,
): Run {
  const { home, self } = context;
  const { settings, task } = plan;
  const id = newId(name);
  const now = new Date();
  const inPane = previous?.pane === "open" && previous.child;
  const run: Run = {
    version: 1,
    id,
    name,
    label: plan.label,
    childId: previous?.childId ?? id,
    follows: previous?.id ?? null,
    followedBy: null,
    parent: self,
    flow: plan.flow,
    folder: runFolder(home, self.group, id),
    role: settings.role,
    task: task && clip(oneLine(task.slice(0, 2000)), 200),
    cwd: plan.cwd,
    state: "starting",
    attention: null,
    failure: null,
    keep: settings.keep || task === null,
    draining: false,
    handDriven: task === null,
    createdAt: now.toISOString(),
    updatedAt: now.toISOString(),
    endedAt: null,
    deadline: settings.timeoutMs ? new Date(now.getTime() + settings.timeoutMs).toISOString() : null,
    attempts: [],
    pane: inPane ? "open" : "none",
    child: inPane ? { ...inPane, usageBefore: null } : null,
    prompts: task === null ? [] : [newPrompt(1, "task")],
    outcomeId: 0,
    activity: null,
    cancel: null,
    check:
      settings.check && task !== null
        ? {
            command: settings.check,
            retries: settings.retries,
            rounds: 0,
            verdict: null,
            exitCode: null,
            output: null,
            process: null,
          }
        : null,
    worktree: plan.worktree,
    usage: null,
    result: null,
    output: plan.output,
    warnings: plan.warnings,
    sequence: 0,
  };
  run.warnings = [...run.warnings, ...checkWriters(home, run, settings)];
  writeJson(join(run.folder, "spec.json"), settings);
  if (task !== null) writeAtomic(promptFile(run, 1), task);
  const created = record(home, run, { type: "created" });
  revive(context, created);
  return created;
}

/** Returns the receipt at once; a detached supervisor does the rest. */
export async function startRun(context: Context, request: RunRequest): Promise<Run> {
  const plan = await planRun(context, request);
  // The daemon must be watching before the child speaks: it reports no turn that it did not see begin.
  const [{ agents, protocol, version }] = await Promise.all([
    herdrOf(context).snapshot(),
    askDaemon(context, "daemon/status", {}),
    refreshKept(context),
  ]);
  if (protocol < OLDEST_PROTOCOL) {
    throw new ShepherdError(
      "herdr_too_old",
      `The launcher needs Herdr 0.7.5 or later, and this is ${version}. Upgrade Herdr.`,
    );
  }
  return withLock(admissionLock(context), () => {
    const group = readGroup(context.home, context.self.group);
    checkRoom(group, plan.maxChildren);
    if (group.some((run) => run.name === plan.name && isLive(run))) {
      const advice = `Choose another name, or give it the task with \`shepherd-launch send ${plan.name}\`.`;
      throw new ShepherdError("name_taken", `${plan.name} is already running. ${advice}`);
    }
    const stem = plan.settings.role ?? plan.settings.candidates[0]?.kind ?? "agent";
    const name = plan.name ?? freeName(stem, new Set([...group, ...agents].map(({ name }) => name)));
    return createRun(context, name, plan);
  });
}
