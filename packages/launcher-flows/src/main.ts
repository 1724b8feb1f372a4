// The detached process that runs one flow: `flow.mjs FOLDER`.
import { join } from "node:path";
import { messageOf } from "@shepherd/base/errors";
import { whenInGroups } from "@shepherd/launcher-core/actions/changes";
import { openContext } from "@shepherd/launcher-core/actions/context";
import { isMain } from "@shepherd/launcher-core/rules/groups";
import { tryLock, withLock } from "@shepherd/launcher-core/store/lock";
import { holdsFolder } from "@shepherd/launcher-core/store/runs";
import { groupsOf, isOpen } from "./records.ts";
import { Runner } from "./runner.ts";
import { readFlowSpec, readStored, runnerLock } from "./store.ts";

const located = { folder: process.argv[2] ?? "" };

await withLock(runnerLock(located), async () => {
  const flow = readStored(located);
  if (!isOpen(flow)) return;
  const ctx = await openContext({ cwd: flow.cwd, self: flow.parent });
  // Between two steps a child that started this flow has no children, and must not count as finished for that.
  if (!isMain(ctx.self)) tryLock(join(holdsFolder(ctx.home, ctx.self), flow.id));
  const runner = new Runner({ ctx, flow, spec: readFlowSpec(flow) });
  try {
    await whenInGroups(ctx, groupsOf(flow), async () => (await runner.advance()) || undefined);
  } catch (error) {
    console.error(error);
    runner.end({ state: "failed", reason: messageOf(error), gate: null, answer: "" });
  }
});
process.exit();
