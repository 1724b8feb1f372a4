import { join } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import { type Context, isMain, needsAttention, totalUsage } from "@shepherd/launcher-core";
import {
  appendEvent,
  flowsFolder,
  notifyGroup,
  readJson,
  readJsonOrSkip,
  readRequired,
} from "@shepherd/launcher-core/storage";
import { namesIn, readIfPresent, writeAtomic, writeJson } from "@shepherd/system/files";
import { holderOf } from "@shepherd/system/lock";
import { CRASH_REASON, Flow, FlowSpec, isOpen } from "./records.ts";
import { reportOf } from "./view.ts";

type InFolder = Pick<Flow, "folder">;

export const runnerLock = ({ folder }: InFolder) => join(folder, "runner");
/** Taken while a flow is being started or resumed, until its runner has the other lock. */
export const starterLock = ({ folder }: InFolder) => join(folder, "starter");
export const stopFile = ({ folder }: InFolder) => join(folder, "stop");
export const specFile = ({ folder }: InFolder) => join(folder, "spec.json");
export const statusFile = ({ folder }: InFolder) => join(folder, "status.json");

export const readFlowSpec = (flow: InFolder) => readRequired(specFile(flow), FlowSpec, "flow");
export const readStored = (flow: InFolder) => readRequired(statusFile(flow), Flow, "flow");

/** The flow as it stands. One that is open with no process to run it has crashed. */
export function readFlow(located: InFolder): Flow {
  const flow = readStored(located);
  if (!isOpen(flow) || holderOf(starterLock(flow)) || holderOf(runnerLock(flow))) return flow;
  // It may have ended normally since it was first read.
  const again = readStored(flow);
  return isOpen(again) ? { ...again, state: "crashed", reason: CRASH_REASON } : again;
}

export function readAnswer({ result }: Flow): string {
  return (result && readIfPresent(result)) ?? "";
}

/** Oldest first. A main sees every flow, so that it can resume one whose pane is gone; a child sees its group's. */
export function listFlows({ home, self }: Pick<Context, "home" | "self">): Flow[] {
  return namesIn(flowsFolder(home))
    .flatMap((id) => readJsonOrSkip(statusFile({ folder: join(flowsFolder(home), id) }), Flow) ?? [])
    .filter(({ parent }) => isMain(self) || parent.group === self.group)
    .map((flow) => (isOpen(flow) ? readFlow(flow) : flow));
}

export const flowExists = (home: string, id: string) => namesIn(flowsFolder(home)).includes(id);

/** By id, or by name for the caller's own latest flow of that name. */
export function findFlow(context: Pick<Context, "home" | "self">, target: string): Flow {
  const flows = listFlows(context);
  const flow = flows.findLast(
    ({ id, name, parent }) => id === target || (name === target && parent.key === context.self.key),
  );
  if (flow) return flow;
  // A damaged or newer status is left out of lists. Reading it here throws an error that says which.
  if (/^flow-\w+$/.test(target)) readJson(statusFile({ folder: join(flowsFolder(context.home), target) }), Flow);
  throw new ShepherdError("flow_not_found", `There is no flow ${target}. See \`shepherd-launch flow list\`.`);
}

/** The caller must have one of the flow's locks. The status is written last, so whoever sees it finds the rest. */
export function saveFlow(home: string, flow: Flow, task: string, events: object[]): void {
  const at = new Date().toISOString();
  if (isOpen(flow)) flow.state = flow.steps.some(needsAttention) ? "blocked" : "running";
  flow.usage = totalUsage(flow.steps.map(({ usage }) => usage));
  for (const event of events) appendEvent(flow.folder, { sequence: ++flow.sequence, at, ...event });
  writeAtomic(flow.report, reportOf(flow, task, readAnswer(flow)));
  writeJson(statusFile(flow), flow);
  notifyGroup(home, flow.parent.group);
}
