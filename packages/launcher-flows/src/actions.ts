// What the command line and Pi's tools do with flows.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ShepherdError } from "@shepherd/base/errors";
import { type Context, hasEnded, isMain, type Member, watchUntil } from "@shepherd/launcher-core";
import { flowsFolder, Mailbox, newId, notifyGroup, spawnDetached } from "@shepherd/launcher-core/storage";
import { writeAtomic, writeJson } from "@shepherd/system/files";
import { holderOf, withLock } from "@shepherd/system/lock";
import { isAlive } from "@shepherd/system/processes";
import { placedStepsOf } from "./definition.ts";
import { type FlowRequest, prepareFlow } from "./prepare.ts";
import { type Flow, isOpen, noticeIdOf } from "./records.ts";
import {
  findFlow,
  readAnswer,
  readFlow,
  readFlowSpec,
  readStored,
  runnerLock,
  saveFlow,
  specFile,
  starterLock,
  stopFile,
} from "./store.ts";

/** How much of the end of a reviewer's answer is kept as its question, since that is where it is asked to put it. */
const QUESTION_CHARS = 4000;

/** Starts the flow's process, and returns once its death would be reported. The caller must have the starter's lock. */
async function startRunner(context: Context, flow: Flow): Promise<Flow> {
  const log = join(flow.folder, "runner.log");
  const runner = spawnDetached("flow.mjs", [flow.folder], context.env, log);
  const mailbox = new Mailbox(context.home, flow.parent);
  const hasBegun = () => holderOf(runnerLock(flow)) && mailbox.has(noticeIdOf(flow));
  while (isAlive(runner) && !hasBegun()) await sleep(10);
  // This is asked first, so that a runner which ends the flow in between is not taken for one that died.
  const isRunning = isAlive(runner);
  const now = readStored(flow);
  if (isRunning || !isOpen(now)) return now;
  throw new ShepherdError("flow_failed", `${flow.id} could not be run. See ${log}, then resume it.`);
}

function acknowledgeResult({ home }: Context, reader: Member, flow: Flow): void {
  new Mailbox(home, reader).acknowledge(({ about }) => about === flow.id);
}

function assertMayControl({ self }: Context, flow: Flow): void {
  if (isMain(self) || flow.parent.key === self.key) return;
  throw new ShepherdError("not_parent", `${flow.id} belongs to ${flow.parent.name}. Ask it, or a main agent.`);
}

/** Checks the whole flow, then starts it in a process of its own. Its result comes to the caller as a notice. */
export async function startFlow(caller: Context, request: FlowRequest): Promise<Flow> {
  const id = newId("flow");
  const { context, recipe, spec, warnings } = await prepareFlow(caller, request, id);
  const folder = join(flowsFolder(context.home), id);
  const flow: Flow = {
    version: 1,
    id,
    name: recipe.name,
    source: recipe.path,
    folder,
    parent: context.self,
    formerParents: [],
    cwd: context.cwd,
    state: "running",
    reason: null,
    gate: null,
    createdAt: new Date().toISOString(),
    endedAt: null,
    phases: [...new Set(placedStepsOf(spec.definition).map(({ phase }) => phase))],
    steps: [],
    worktrees: [],
    grants: [],
    usage: null,
    warnings,
    result: null,
    report: join(folder, "report.md"),
    sequence: 0,
  };
  return withLock(starterLock(flow), () => {
    writeJson(specFile(flow), spec);
    saveFlow(context.home, flow, spec.task, [{ type: "started", name: flow.name }]);
    return startRunner(context, flow);
  });
}

function reopened(flow: Flow, self: Member, decision: string | null): Flow {
  const question = flow.state === "needs_decision" ? readAnswer(flow).slice(-QUESTION_CHARS).toWellFormed() : null;
  return {
    ...flow,
    state: "running",
    reason: null,
    gate: null,
    endedAt: null,
    result: null,
    worktrees: [],
    parent: self,
    formerParents: self.group === flow.parent.group ? flow.formerParents : [...flow.formerParents, flow.parent],
    grants: flow.gate || decision ? [...flow.grants, { gate: flow.gate, question, decision }] : flow.grants,
    steps: flow.steps.map((step) =>
      step.state === "done" ? step : { ...step, retry: hasEnded(step) ? "yes" : "if_lost" },
    ),
  };
}

/** Goes on with a flow that crashed, failed, was stopped or was halted by a verdict. No finished step is done again. */
export async function resumeFlow(context: Context, target: string, decision?: string): Promise<Flow> {
  const found = findFlow(context, target);
  assertMayControl(context, found);
  return withLock(starterLock(found), async () => {
    // A runner releases its lock just after it has recorded the flow's end, so that moment is waited out.
    while (holderOf(runnerLock(found)) && !isOpen(readStored(found))) await sleep(10);
    const flow = readStored(found);
    const refuse = (why: string) => new ShepherdError("not_resumable", `${flow.id} ${why}`);
    if (holderOf(runnerLock(flow)))
      throw refuse(`is still running. Wait for it with \`shepherd-launch flow wait ${flow.id}\`.`);
    if (flow.state === "done") throw refuse(`is done. See \`shepherd-launch flow show ${flow.id}\`.`);
    if (flow.state === "needs_decision" && !decision?.trim()) {
      throw refuse(`waits for the user's decision. Give it: shepherd-launch flow resume ${flow.id} "DECISION"`);
    }
    rmSync(stopFile(flow), { force: true });
    acknowledgeResult(context, flow.parent, flow);
    const next = reopened(flow, context.self, decision?.trim() || null);
    saveFlow(context.home, next, readFlowSpec(flow).task, [
      { type: "resumed", from: isOpen(flow) ? "crashed" : flow.state, decision },
    ]);
    return startRunner(context, next);
  });
}

/** Cancels every step that is under way, and starts no other. */
export async function stopFlow(context: Context, target: string): Promise<Flow> {
  const found = findFlow(context, target);
  assertMayControl(context, found);
  if (!isOpen(found) && found.state !== "crashed") return found;
  await withLock(starterLock(found), async () => {
    writeAtomic(stopFile(found), "");
    notifyGroup(context.home, found.parent.group);
    if (!holderOf(runnerLock(found))) await startRunner(context, readStored(found));
  });
  await watchUntil(context, [found.parent.group], () => !isOpen(readFlow(found)) || undefined);
  acknowledgeResult(context, context.self, found);
  return readFlow(found);
}
