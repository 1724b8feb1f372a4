import { join } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import { clip, oneLine } from "@shepherd/base/text";
import { writeAtomic, writeJson } from "@shepherd/system/files";
import { withLock } from "@shepherd/system/lock";
import type { Check, Run } from "../records/run.ts";
import { assertRoom, freeName, isLive } from "../rules/groups.ts";
import { newPrompt } from "../rules/transitions.ts";
import { ensureSupervised } from "../runs/supervisors.ts";
import { assertSoleWriter } from "../runs/writers.ts";
import type { RunRequest } from "../settings/schemas.ts";
import { admissionLock } from "../store/groups.ts";
import { newId } from "../store/json.ts";
import { promptFile, readGroup, recordEvent, runFolder } from "../store/runs.ts";
import type { Context } from "./context.ts";
import { withCallerModel } from "./inherit.ts";
import { type Plan, planRun } from "./plan.ts";
import { assertNotResumed } from "./resume.ts";
import { refreshGroup } from "./watch.ts";

const OLDEST_PROTOCOL = 17;

function newCheck(command: string, retries: number): Check {
  return { command, retries, rounds: 0, verdict: null, exitCode: null, output: null, process: null };
}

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
    check: settings.check && task !== null ? newCheck(settings.check, settings.retries) : null,
    worktree: plan.worktree,
    usage: null,
    result: null,
    output: plan.output,
    warnings: plan.warnings,
    sequence: 0,
  };
  run.warnings = [...run.warnings, ...assertSoleWriter(home, run, settings)];
  writeJson(join(run.folder, "spec.json"), settings);
  if (task !== null) writeAtomic(promptFile(run, 1), task);
  const created = recordEvent(home, run, { type: "created" });
  ensureSupervised(context, created);
  return created;
}

/** Returns the new run at once. A detached supervisor does the rest. */
export async function startRun(context: Context, request: RunRequest): Promise<Run> {
  const plan = await planRun(context, request);
  // The daemon is started now, so that a failure to start it is this command's error and no pane is opened in vain.
  const [{ agents, protocol, version }, settings] = await Promise.all([
    context.herdr.snapshot(),
    withCallerModel(context, plan.settings),
    context.daemon.call("daemon/status", {}),
    refreshGroup(context),
  ]);
  if (protocol < OLDEST_PROTOCOL) {
    throw new ShepherdError(
      "herdr_too_old",
      `The launcher needs Herdr 0.7.5 or later, and this is ${version}. Upgrade Herdr.`,
    );
  }
  return withLock(admissionLock(context.home), () => {
    const group = readGroup(context.home, context.self.group);
    assertRoom(group, plan.maxChildren);
    if (plan.settings.resume) assertNotResumed(group, plan.settings.resume.log);
    if (group.some((run) => run.name === plan.name && isLive(run))) {
      const advice = `Choose another name, or give it the task with \`shepherd-launch send ${plan.name}\`.`;
      throw new ShepherdError("name_taken", `${plan.name} is already running. ${advice}`);
    }
    const stem = plan.settings.role ?? plan.settings.candidates[0]?.kind ?? "agent";
    const name = plan.name ?? freeName(stem, new Set([...group, ...agents].map(({ name }) => name)));
    return createRun(context, name, { ...plan, settings });
  });
}
