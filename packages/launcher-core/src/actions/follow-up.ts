// A child's next task is a new run that follows its last one, in the same pane or by resuming its conversation.

import { setTimeout as sleep } from "node:timers/promises";
import { ShepherdError } from "@shepherd/base/errors";
import { withLock } from "@shepherd/system/lock";
import * as z from "zod";
import { findPane } from "../clients/panes.ts";
import type { Run } from "../records/run.ts";
import { busyError } from "../rules/errors.ts";
import { assertRoom, isLive } from "../rules/groups.ts";
import { outputPath } from "../runs/output.ts";
import { Config } from "../settings/config.ts";
import { RunRequest } from "../settings/schemas.ts";
import { admissionLock } from "../store/groups.ts";
import { readGroup, readRun, recordEvent, supervisorLock } from "../store/runs.ts";
import { readSpec } from "../store/specs.ts";
import { locationOf } from "../worktrees/checkout.ts";
import type { Context } from "./context.ts";
import { assertMayLaunch } from "./permissions.ts";
import { createRun } from "./start.ts";
import { afterCleanup, refreshGroup } from "./watch.ts";

/** Herdr reads screens, so it can go on showing a short turn as working for this long after the log has ended it. */
const HERDR_LAG_MS = 5000;

export const FollowUpOptions = RunRequest.pick({
  keep: true,
  timeout: true,
  check: true,
  retries: true,
  output: true,
}).extend({
  steer: z.boolean().optional(),
});

/** The daemon is asked first, because a person may have taken a kept child to another conversation since its run. */
async function conversationOf({ daemon }: Context, { child }: Run) {
  const agent = child?.agentId ? await daemon.agent(child.agentId).catch(() => undefined) : undefined;
  const { sessionId, source } = agent?.history ?? {};
  const latest = sessionId && source ? { sessionId, log: source } : child;
  return latest?.sessionId && latest.log ? { sessionId: latest.sessionId, log: latest.log } : undefined;
}

/** Herdr's status for a child that was kept in its pane. */
async function keptStatus({ herdr }: Context, { pane, child, endedAt }: Run) {
  if (pane !== "open" || !child) return undefined;
  for (; ; await sleep(100)) {
    const status = (await findPane(herdr, child))?.agent_status;
    const mayBeLate = endedAt !== null && Math.abs(Date.now() - Date.parse(endedAt)) < HERDR_LAG_MS;
    if (status !== "working" || !mayBeLate) return status;
  }
}

export async function followUp(
  context: Context,
  last: Run,
  task: string,
  options: z.output<typeof FollowUpOptions>,
): Promise<Run> {
  const { home, self, cwd, daemon } = context;
  await afterCleanup(context, last);
  await Promise.all([refreshGroup(context), daemon.call("daemon/status", {})]);
  const status = await keptStatus(context, last);
  if (status === "blocked" || (status === "working" && !options.steer)) throw busyError(last.name, status);
  const config = new Config(context);
  const output = outputPath(home, cwd, options.output);
  const conversation = await conversationOf(context, last);

  const create = () => {
    const previous = readRun(last);
    const group = readGroup(home, self.group);
    if (group.some((run) => run.follows === last.id || (run.name === last.name && run.id !== last.id && isLive(run)))) {
      throw busyError(last.name, "working");
    }
    const saved = readSpec(previous);
    const candidate = saved.candidates[previous.attempts.length - 1] ?? saved.candidates[0];
    const resume = candidate && conversation ? { kind: candidate.kind, ...conversation } : saved.resume;
    if (!candidate || (previous.pane !== "open" && !resume)) {
      throw new ShepherdError(
        "nothing_to_resume",
        `${last.name} never began a conversation. Start it again with \`run\`.`,
      );
    }
    if (previous.pane !== "open") {
      assertMayLaunch(context, config, previous.role);
      assertRoom(group, config.limits.children);
    }
    const { keep = previous.keep && !previous.draining, check = saved.check, retries = saved.retries } = options;
    const timeoutMs = options.timeout ?? saved.timeoutMs;
    const settings = { ...saved, candidates: [candidate], fork: null, resume, keep, check, retries, timeoutMs };
    const worktree = previous.worktree && locationOf(previous.worktree);
    const plan = {
      label: previous.label,
      task,
      cwd: previous.cwd,
      output,
      flow: null,
      worktree,
      settings,
      warnings: [],
    };
    const run = createRun(context, previous.name, plan, previous);
    recordEvent(home, previous, { type: "followed", by: run.id });
    return run;
  };
  return withLock(admissionLock(home), () => withLock(supervisorLock(last), create));
}
