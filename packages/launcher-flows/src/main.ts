// The detached process that runs one flow: `flow.mjs FOLDER`.
import { join } from "node:path";
import { messageOf } from "@shepherd/base/errors";
import { isMain, openContext, watchUntil } from "@shepherd/launcher-core";
import { keepOpenFolder } from "@shepherd/launcher-core/storage";
import { tryLock, withLock } from "@shepherd/system/lock";
import { pruneFlows } from "./prune.ts";
import { groupsOf, isOpen } from "./records.ts";
import { Runner } from "./runner.ts";
import { readFlowSpec, readStored, runnerLock } from "./store.ts";

const located = { folder: process.argv[2] ?? "" };

const home = await withLock(runnerLock(located), async () => {
  const flow = readStored(located);
  if (!isOpen(flow)) return undefined;
  const context = await openContext({ cwd: flow.cwd, self: flow.parent });
  // Between two steps a child that started this flow has no children, and must not count as finished for that.
  if (!isMain(context.self)) tryLock(join(keepOpenFolder(context.home, context.self), flow.id));
  const runner = new Runner({ context, flow, spec: readFlowSpec(flow) });
  try {
    await watchUntil(context, groupsOf(flow), async () => (await runner.advance()) || undefined);
  } catch (error) {
    console.error(error);
    runner.end({ state: "failed", reason: messageOf(error), gate: null, answer: "" });
  }
  return context.home;
});
if (home) await pruneFlows(home);
process.exit();
