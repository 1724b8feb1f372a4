import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ChildLaunch } from "@shepherd/agents/shared/launch/launch";
import { screenText } from "@shepherd/agents/shared/launch/screens";
import { messageOf } from "@shepherd/base/errors";
import { type HerdrPane, isHerdrError } from "@shepherd/herdr";
import { writeAtomic } from "@shepherd/system/files";
import { withLock } from "@shepherd/system/lock";
import { isAlive } from "@shepherd/system/processes";
import { findPane, hasConversation, refOf, screenOf, shellPidOf, unlessGone } from "../clients/panes.ts";
import { placePane } from "../clients/place-pane.ts";
import { bundle } from "../install.ts";
import { hasSentPrompt } from "../records/run.ts";
import { freeName } from "../rules/groups.ts";
import { lockFolder } from "../store/groups.ts";
import { closePane } from "./close.ts";
import { childEnvironment, instructionsOf, LAUNCHER_COMMAND, settingsOf } from "./instructions.ts";
import { awaitReady, learnAgentId, ownPane, typedFile } from "./ready.ts";
import { joinStartQueue } from "./start-queue.ts";
import { AttemptFailed, backoffMs, type Supervisor } from "./supervisor.ts";
import { enterWorktree } from "./worktree.ts";

/** The longest that Herdr allows, so that the launcher's own `limits.startup` decides. */
const HERDR_START_MS = 300_000;
const SHELL_PROMPT_TIMEOUT_MS = 5000;

/** A child starts beside its parent, or in its worktree's own workspace. */
async function workspaceFor(supervisor: Supervisor): Promise<string> {
  const { worktree, parent, cwd } = supervisor.run;
  if (worktree) return enterWorktree(supervisor, worktree);
  if (!existsSync(cwd)) throw new AttemptFailed("internal", `Its folder ${cwd} is gone.`);
  return (await findPane(supervisor.herdr, parent.pane))?.workspace_id ?? parent.pane.workspaceId;
}

function childLaunchOf({ run, spec, choice, attemptFolder: folder }: Supervisor): ChildLaunch {
  const { atStart } = instructionsOf(run, spec, choice);
  const instructions = atStart ? { text: atStart, file: join(folder, "instructions.md") } : null;
  if (instructions) writeAtomic(instructions.file, atStart);
  const launcher = {
    command: LAUNCHER_COMMAND,
    extension: bundle("pi.ts"),
    childModule: bundle(`${choice.kind}-child.mjs`),
  };
  return { ...spec, ...settingsOf(run, choice), sessionId: randomUUID(), folder, instructions, launcher };
}

async function openPane(supervisor: Supervisor): Promise<void> {
  const workspaceId = await workspaceFor(supervisor);
  await joinStartQueue(supervisor);
  const { home, run, spec, choice, kind, herdr } = supervisor;
  const { cwd } = run;
  const env = { ...choice.env, ...kind.command(childLaunchOf(supervisor)).env, ...childEnvironment(home, run, spec) };
  // Panes are opened one at a time, or children that start together would each make an `Agents` tab.
  const pane = await withLock(lockFolder(home, "panes"), () => {
    supervisor.signal.throwIfAborted();
    // A sibling that closes just now can take the chosen tab or workspace with it.
    return placePane(herdr, workspaceId, { cwd, env }).catch((error) => {
      if (!isHerdrError(error, "workspace_not_found", "tab_not_found")) throw error;
      return placePane(herdr, workspaceId, { cwd, env });
    });
  });
  const unknown = { process: null, agentId: null, sessionId: null, log: null, usageBefore: null };
  supervisor.record({ type: "pane_opened", child: { ...refOf(pane, null), stage: "pane", ...unknown } });
  supervisor.updateChild({ shellPid: await shellPidOf(herdr, pane) });
  await unlessGone(herdr.call("pane.rename", { pane_id: pane.pane_id, label: run.label ?? run.name }));
}

/** Returns the shell's screen as it was before the command was typed. */
async function startAgent(supervisor: Supervisor, args: string[]): Promise<string> {
  const taken = new Set<string>();
  for (const since = Date.now(); ; await supervisor.pause(backoffMs(Date.now() - since))) {
    const { pane_id } = await ownPane(supervisor);
    const shell = await screenOf(supervisor.herdr, pane_id);
    // What is typed before the shell has drawn its prompt can be lost.
    if (!shell.trim() && supervisor.run.child?.shellPid && Date.now() - since < SHELL_PROMPT_TIMEOUT_MS) continue;
    const name = freeName(supervisor.run.name, taken);
    supervisor.signal.throwIfAborted();
    writeAtomic(typedFile(supervisor), [shell, supervisor.choice.kind, ...args].join(" "));
    if (supervisor.run.child?.stage === "pane") supervisor.updateChild({ stage: "started" });
    try {
      await supervisor.herdr.call("agent.start", {
        pane_id,
        name,
        kind: supervisor.choice.kind,
        args,
        timeout_ms: HERDR_START_MS,
      });
      return shell;
    } catch (error) {
      if (!isHerdrError(error) || error.code.startsWith("herdr_")) throw error;
      const shellBusy = error.code === "agent_pane_busy" && Date.now() - since < supervisor.spec.limits.startup;
      if (error.code === "agent_name_taken") taken.add(name);
      else if (!shellBusy && error.code !== "agent_pane_not_found") {
        throw new AttemptFailed("launch", `Herdr would not start it: ${error.message}\n${screenText(shell)}`.trim());
      }
    }
  }
}

async function start(supervisor: Supervisor): Promise<void> {
  const { kind, signal } = supervisor;
  const planned = childLaunchOf(supervisor);
  const prepared = kind.prepare?.(planned, signal).catch((error: unknown) => {
    throw new AttemptFailed("launch", messageOf(error));
  });
  const child = (await prepared) ?? planned;
  const { args } = kind.command(child);
  const optional = kind.optionalArgs?.(child) ?? [];
  try {
    await awaitReady(supervisor, await startAgent(supervisor, [...args, ...optional]));
  } catch (error) {
    const refusal = new RegExp(`(unexpected|unknown) arguments?\\W+${optional[0]?.slice(2)}`, "i");
    const isRefused = error instanceof AttemptFailed && error.failure.cause === "launch" && refusal.test(error.message);
    if (!isRefused) throw error;
    await closePane(supervisor);
    await openPane(supervisor);
    await awaitReady(supervisor, await startAgent(supervisor, args));
  }
}

function stillHasChild({ run: { child }, choice }: Supervisor, pane: HerdrPane | undefined): boolean {
  if (!child || !pane) return false;
  if (child.stage !== "ready") return true;
  return pane.agent === choice.kind && (!child.process || isAlive(child.process) || hasConversation(pane, child));
}

/** Gets the present attempt's child ready for prompts, whether it is new, resumed or kept from its last run. */
export async function startChild(supervisor: Supervisor): Promise<void> {
  const { run } = supervisor;
  const wasKept = run.follows !== null && run.pane === "open" && !hasSentPrompt(run);
  if (wasKept && !stillHasChild(supervisor, await supervisor.pane())) await closePane(supervisor);
  if (supervisor.run.pane !== "open") await openPane(supervisor);
  else if (!supervisor.run.child?.log) await joinStartQueue(supervisor);
  if (supervisor.run.child?.stage === "pane") await start(supervisor);
  else if (supervisor.run.child?.stage === "started") await awaitReady(supervisor, "");
  if (!hasSentPrompt(supervisor.run)) await learnAgentId(supervisor);
}
