import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf } from "@shepherd/base/errors";
import { type HerdrPane, isHerdrError } from "@shepherd/herdr";
import { holdsConversation, locate, refOf, screenOf, shellPidOf, unlessGone } from "../clients/panes.ts";
import { placePane } from "../clients/place-pane.ts";
import { isAlive } from "../install.ts";
import { KINDS } from "../kinds/index.ts";
import type { Launch } from "../kinds/kind.ts";
import { freeName } from "../rules/groups.ts";
import { screenText } from "../rules/screens.ts";
import { writeAtomic } from "../store/files.ts";
import { lockFolder } from "../store/groups.ts";
import { withLock } from "../store/lock.ts";
import { openWorktree } from "../worktrees/checkout.ts";
import { closePane } from "./close.ts";
import { childEnvironment, instructionsOf, LAUNCHER, setupOf } from "./instructions.ts";
import { awaitReady, ownPane, register } from "./ready.ts";
import { awaitTurn } from "./start-queue.ts";
import { AttemptFailed, type Supervision } from "./supervision.ts";

/** The longest that Herdr allows. The launcher keeps its own, shorter, count. */
const HERDR_START_MS = 300_000;
const SHELL_PATIENCE_MS = 5000;

/** A child starts beside its parent, or in its worktree's own workspace. */
async function placeOf(supervision: Supervision): Promise<{ cwd: string; workspaceId: string }> {
  const { worktree, parent, cwd } = supervision.run;
  if (!worktree) {
    if (!existsSync(cwd)) throw new AttemptFailed("internal", `Its folder ${cwd} is gone.`);
    return {
      cwd,
      workspaceId: (await locate(supervision.herdr, parent.pane))?.workspace_id ?? parent.pane.workspaceId,
    };
  }
  return withLock(lockFolder(supervision.home, "worktrees"), async () => {
    const { path, workspaceId, created } = await openWorktree(supervision.herdr, worktree);
    const inside = resolve(path, supervision.spec.subfolder);
    const start = existsSync(inside) ? inside : path;
    supervision.record({
      type: "worktree",
      cwd: start,
      worktree: { ...worktree, path, created: worktree.created || created },
    });
    return { cwd: start, workspaceId };
  });
}

function launchOf({ run, spec, candidate }: Supervision): Launch {
  const folder = join(run.folder, `attempt-${run.attempts.length}`);
  const { atStart } = instructionsOf(run, spec, candidate);
  const instructions = atStart ? { text: atStart, file: join(folder, "instructions.md") } : null;
  if (instructions) writeAtomic(instructions.file, atStart);
  return { ...spec, ...setupOf(run, candidate), sessionId: randomUUID(), folder, instructions, launcher: LAUNCHER };
}

async function openPane(supervision: Supervision): Promise<void> {
  const { cwd, workspaceId } = await placeOf(supervision);
  const { env } = KINDS[supervision.candidate.kind].command(launchOf(supervision));
  const spawn = {
    cwd,
    env: {
      ...supervision.candidate.env,
      ...env,
      ...childEnvironment(supervision.home, supervision.run, supervision.spec),
    },
  };
  // One at a time, or children that start together would each make an `Agents` tab.
  const pane = await withLock(lockFolder(supervision.home, "panes"), () => {
    supervision.signal.throwIfAborted();
    // A sibling that closes can take the tab or the workspace with it between the look and the split.
    return placePane(supervision.herdr, workspaceId, spawn).catch((error) => {
      if (!isHerdrError(error, "workspace_not_found", "tab_not_found")) throw error;
      return placePane(supervision.herdr, workspaceId, spawn);
    });
  });
  const unknown = { process: null, agentId: null, sessionId: null, log: null, usageBefore: null };
  supervision.record({ type: "pane_opened", child: { ...refOf(pane, null), stage: "pane", ...unknown } });
  supervision.record({ type: "child", child: { shellPid: await shellPidOf(supervision.herdr, pane) } });
  await unlessGone(
    supervision.herdr.call("pane.rename", {
      pane_id: pane.pane_id,
      label: supervision.run.label ?? supervision.run.name,
    }),
  );
}

/** Returns the shell's screen as it was before the command was typed. */
async function startAgent(supervision: Supervision, args: string[]): Promise<string> {
  const taken = new Set<string>();
  for (const since = Date.now(); ; await supervision.pause(100)) {
    const { pane_id } = await ownPane(supervision);
    const shell = await screenOf(supervision.herdr, pane_id);
    // What is typed before the shell has drawn its prompt can be lost.
    if (!shell.trim() && supervision.run.child?.shellPid && Date.now() - since < SHELL_PATIENCE_MS) continue;
    const name = freeName(supervision.run.name, taken);
    supervision.signal.throwIfAborted();
    if (supervision.run.child?.stage === "pane") supervision.record({ type: "child", child: { stage: "started" } });
    try {
      await supervision.herdr.call("agent.start", {
        pane_id,
        name,
        kind: supervision.candidate.kind,
        args,
        timeout_ms: HERDR_START_MS,
      });
      return shell;
    } catch (error) {
      if (!isHerdrError(error) || error.code.startsWith("herdr_")) throw error;
      const shellBusy = error.code === "agent_pane_busy" && Date.now() - since < supervision.spec.limits.startup;
      if (error.code === "agent_name_taken") taken.add(name);
      else if (!shellBusy && error.code !== "agent_pane_not_found") {
        throw new AttemptFailed("launch", `Herdr would not start it: ${error.message}\n${screenText(shell)}`.trim());
      }
    }
  }
}

async function start(supervision: Supervision): Promise<void> {
  const kind = KINDS[supervision.candidate.kind];
  const planned = launchOf(supervision);
  const prepared = kind.prepare?.(planned, supervision.signal).catch((error: unknown) => {
    throw new AttemptFailed("launch", messageOf(error));
  });
  const launch = (await prepared) ?? planned;
  const { args } = kind.command(launch);
  const newer = kind.newerArgs?.(launch) ?? [];
  try {
    await awaitReady(supervision, await startAgent(supervision, [...args, ...newer]));
  } catch (error) {
    const refused = new RegExp(`(unexpected|unknown) arguments?\\W+${newer[0]?.slice(2)}`, "i");
    if (!(error instanceof AttemptFailed && error.failure.cause === "launch" && refused.test(error.message)))
      throw error;
    await closePane(supervision);
    await openPane(supervision);
    await awaitReady(supervision, await startAgent(supervision, args));
  }
}

function stillHosts({ run: { child }, candidate }: Supervision, pane: HerdrPane | undefined): boolean {
  if (!child || !pane) return false;
  if (child.stage !== "ready") return true;
  return pane.agent === candidate.kind && (!child.process || isAlive(child.process) || holdsConversation(pane, child));
}

/** Brings the present attempt to where its child takes prompts: afresh, by resuming, or as it was kept. */
export async function launch(supervision: Supervision): Promise<void> {
  const inherited =
    supervision.run.follows !== null &&
    supervision.run.pane === "open" &&
    !supervision.run.prompts.some(({ sentAt }) => sentAt);
  if (inherited && !stillHosts(supervision, await supervision.pane())) await closePane(supervision);
  if (supervision.run.pane !== "open" || !supervision.run.child?.log) await awaitTurn(supervision);
  if (supervision.run.pane !== "open") await openPane(supervision);
  if (supervision.run.child?.stage === "pane") await start(supervision);
  else if (supervision.run.child?.stage === "started") await awaitReady(supervision, "");
  if (!supervision.run.prompts.some(({ sentAt }) => sentAt)) await register(supervision);
}
