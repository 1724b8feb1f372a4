import { join } from "node:path";
import { hasDrawnEditor, screenText, withoutEcho } from "@shepherd/agents/shared/launch/screens";
import type { HerdrPane } from "@shepherd/herdr";
import { readIfPresent } from "@shepherd/system/files";
import { isBusy, processRef } from "@shepherd/system/processes";
import { refOf, screenOf, unlessGone } from "../clients/panes.ts";
import { readiness, type Startup } from "../rules/startup.ts";
import { isToolOfAnyKind } from "../settings/kinds.ts";
import { AttemptFailed, backoffMs, type Supervisor } from "./supervisor.ts";

export async function ownPane(supervisor: Supervisor): Promise<HerdrPane> {
  const pane = await supervisor.pane();
  if (pane) return pane;
  throw new AttemptFailed("closed", "Its pane was closed before it finished.");
}

/** Sets the pane's sidebar token. Herdr forgets tokens at a handoff, so this is repeated after one. */
export async function showParentInSidebar({ herdr, run }: Supervisor, paneId: string): Promise<void> {
  const tokens = { shepherd_parent: run.parent.name };
  await unlessGone(herdr.call("pane.report_metadata", { pane_id: paneId, source: "shepherd-launcher", tokens }));
}

/** Holds the shell's screen and the command that was typed there. */
export const typedFile = ({ attemptFolder }: Supervisor) => join(attemptFolder, "typed.txt");

export function questionOn(supervisor: Supervisor, screen: string): string {
  return screenText(withoutEcho(screen, readIfPresent(typedFile(supervisor)) ?? ""));
}

async function inspectPane(supervisor: Supervisor) {
  const pane = await ownPane(supervisor);
  const { pane_id } = pane;
  const [agent, info] = await Promise.all([
    unlessGone(supervisor.herdr.call("agent.get", { target: pane_id })),
    unlessGone(supervisor.herdr.call("pane.process_info", { pane_id })),
  ]);
  const job = info?.foreground_process_group_id === info?.shell_pid ? undefined : info?.foreground_process_group_id;
  const pids = info?.foreground_processes.map(({ pid }) => pid) ?? [];
  return { agent, job, pids, screen: await screenOf(supervisor.herdr, pane_id) };
}

/** Waits until the agent's editor takes keys. Time at a question does not count: a person may take as long as they like. */
export async function awaitReady(supervisor: Supervisor, shellScreen: string): Promise<void> {
  const { kind, spec } = supervisor;
  await showParentInSidebar(supervisor, (await ownPane(supervisor)).pane_id);
  const began = Date.now();
  const since = { total: began, unchanged: began, idle: began, drawn: began };
  let last = { screen: shellScreen, isRunning: false, wasDetected: false };
  for (; ; await supervisor.pause(backoffMs(Date.now() - began))) {
    const { agent, job, pids, screen } = await inspectPane(supervisor);
    const now = Date.now();
    const hasAsked = supervisor.run.attention !== null;
    const isDetected = agent?.agent !== undefined;
    const isRunning = job !== undefined || isDetected;
    if (screen !== last.screen || isRunning !== last.isRunning) since.unchanged = now;
    if (since.unchanged === now || pids.some(isBusy)) since.idle = now;
    if (!hasDrawnEditor(shellScreen, screen, kind.editor) || hasAsked) since.drawn = now;
    if (hasAsked) since.total = now;
    last = { screen, isRunning, wasDetected: last.wasDetected || isDetected };
    const process = processRef(job);
    if (process && isDetected && process.pid !== supervisor.run.child?.process?.pid)
      supervisor.updateChild({ process });

    const seen: Startup = {
      ...last,
      kind: kind.kind,
      unknownTools: spec.denyTools.filter((tool) => !isToolOfAnyKind(tool, "builtIn")),
      shellScreen,
      acceptsPrompts: isDetected && !agent.launch_pending,
      status: agent?.agent_status ?? "unknown",
      isInspectable: process !== null,
      loadsConversation: Boolean(spec.resume ?? spec.fork),
      hasAsked,
      ms: {
        total: now - since.total,
        unchanged: now - since.unchanged,
        idle: now - since.idle,
        drawn: now - since.drawn,
      },
    };
    const state = readiness(seen, kind, spec.limits.startup);
    if (state.is === "failed") throw new AttemptFailed(state.failure.cause, state.failure.text);
    if (state.is === "question") supervisor.report({ kind: "startup", text: questionOn(supervisor, screen) });
    else if (hasAsked && isRunning) supervisor.record({ type: "working" });
    if (state.is === "ready") return supervisor.updateChild({ stage: "ready" });
  }
}

/** Learns the daemon's id for the child, which also shows that the daemon will see its first turn. */
export async function learnAgentId(supervisor: Supervisor): Promise<void> {
  for (const since = Date.now(); ; await supervisor.pause(backoffMs(Date.now() - since))) {
    const pane = await ownPane(supervisor);
    const agent = await supervisor.daemon.agentIn(supervisor.herdr.socketPath, pane.pane_id);
    if (agent) {
      if (supervisor.run.follows) await showParentInSidebar(supervisor, pane.pane_id);
      return supervisor.updateChild({ ...refOf(pane, supervisor.run.child?.shellPid ?? null), agentId: agent.id });
    }
    if (Date.now() - since > supervisor.spec.limits.startup) {
      throw new AttemptFailed("uncertain", "Shepherd does not see it, so it got no task. Run `shepherd doctor`.");
    }
  }
}
