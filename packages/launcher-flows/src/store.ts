import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import type { Context } from "@shepherd/launcher-core/actions/context";
import { needsAttention } from "@shepherd/launcher-core/records/run";
import { isMain } from "@shepherd/launcher-core/rules/groups";
import { addSpend } from "@shepherd/launcher-core/rules/usage";
import {
  appendEvent,
  ifPresent,
  namesIn,
  readJson,
  readJsonIfSound,
  writeAtomic,
  writeJson,
} from "@shepherd/launcher-core/store/files";
import { announce, groupFolder, launcherFolder } from "@shepherd/launcher-core/store/groups";
import { holderOf } from "@shepherd/launcher-core/store/lock";
import { CRASH_REASON, Flow, FlowSpec, isOpen } from "./records.ts";
import { reportOf } from "./view.ts";

type Located = Pick<Flow, "folder">;

export const flowsFolder = (home: string) => join(launcherFolder(home), "flows");
export const runnerLock = ({ folder }: Located) => join(folder, "runner");
/** Held while a flow is being started or resumed, until its runner has the other lock. */
export const starterLock = ({ folder }: Located) => join(folder, "starter");
export const stopFile = ({ folder }: Located) => join(folder, "stop");
export const specFile = ({ folder }: Located) => join(folder, "spec.json");
const statusFile = ({ folder }: Located) => join(folder, "status.json");

function required<Value>(path: string, value: Value | undefined): Value {
  if (value === undefined) throw new ShepherdError("flow_not_found", `${path} is gone. Start the flow again.`);
  return value;
}

export const readFlowSpec = (flow: Located): FlowSpec => required(specFile(flow), readJson(specFile(flow), FlowSpec));
export const readStored = (flow: Located): Flow => required(statusFile(flow), readJson(statusFile(flow), Flow));

/** The flow as it stands. One that is open with no process to run it has crashed. */
export function readFlow(located: Located): Flow {
  const flow = readStored(located);
  if (!isOpen(flow) || holderOf(starterLock(flow)) || holderOf(runnerLock(flow))) return flow;
  // It may have ended in order since the first look.
  const again = readStored(flow);
  return isOpen(again) ? { ...again, state: "crashed", reason: CRASH_REASON } : again;
}

export function readAnswer({ result }: Flow): string {
  return (result && ifPresent(() => readFileSync(result, "utf8"))) ?? "";
}

/** Oldest first. A main sees every flow, so that it can resume one whose pane is gone; a child sees its group's. */
export function listFlows({ home, self }: Pick<Context, "home" | "self">): Flow[] {
  return namesIn(flowsFolder(home))
    .flatMap((id) => readJsonIfSound(statusFile({ folder: join(flowsFolder(home), id) }), Flow) ?? [])
    .filter(({ parent }) => isMain(self) || parent.group === self.group)
    .map((flow) => (isOpen(flow) ? readFlow(flow) : flow));
}

/** By id, or by name for the caller's own latest flow of that name. */
export function findFlow(ctx: Pick<Context, "home" | "self">, target: string): Flow {
  const flows = listFlows(ctx);
  const flow = flows.findLast(
    ({ id, name, parent }) => id === target || (name === target && parent.key === ctx.self.key),
  );
  if (flow) return flow;
  // A status that lists pass over has its own reason to give.
  if (/^flow-\w+$/.test(target)) readJson(statusFile({ folder: join(flowsFolder(ctx.home), target) }), Flow);
  throw new ShepherdError("flow_not_found", `There is no flow ${target}. See \`shepherd-launch flow list\`.`);
}

/** Only for the holder of the flow's lock. The status goes last, so whoever sees it finds the rest. */
export function saveFlow(home: string, flow: Flow, task: string, events: object[]): void {
  const at = new Date().toISOString();
  if (isOpen(flow)) flow.state = flow.steps.some(needsAttention) ? "blocked" : "running";
  flow.usage = addSpend(flow.steps.map(({ usage }) => usage));
  for (const event of events)
    appendEvent(join(flow.folder, "events.jsonl"), { version: 1, sequence: ++flow.sequence, at, ...event });
  writeAtomic(flow.report, reportOf(flow, task, readAnswer(flow)));
  writeJson(statusFile(flow), flow);
  announce(groupFolder(home, flow.parent.group));
}
