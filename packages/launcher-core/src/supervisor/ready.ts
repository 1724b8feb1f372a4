import type { HerdrPane } from "@shepherd/herdr";
import { refOf, screenOf, unlessGone } from "../clients/panes.ts";
import { isBusy, processRef } from "../install.ts";
import { isKnownTool, KINDS } from "../kinds/index.ts";
import { hasDrawn, screenText } from "../rules/screens.ts";
import { readiness, type Startup } from "../rules/startup.ts";
import { AttemptFailed, type Supervision } from "./supervision.ts";

const POLL_MS = 200;

export async function ownPane(supervision: Supervision): Promise<HerdrPane> {
  const pane = await supervision.pane();
  if (pane) return pane;
  throw new AttemptFailed("closed", "Its pane was closed before it finished.");
}

/** Herdr forgets tokens at a handoff, so this is repeated then. */
export async function markPane({ herdr, run }: Supervision, paneId: string): Promise<void> {
  const tokens = { shepherd_parent: run.parent.name };
  await unlessGone(herdr.call("pane.report_metadata", { pane_id: paneId, source: "shepherd-launcher", tokens }));
}

async function look(supervision: Supervision) {
  const pane = await ownPane(supervision);
  const { pane_id } = pane;
  const [agent, info] = await Promise.all([
    unlessGone(supervision.herdr.call("agent.get", { target: pane_id })),
    unlessGone(supervision.herdr.call("pane.process_info", { pane_id })),
  ]);
  const job = info?.foreground_process_group_id === info?.shell_pid ? undefined : info?.foreground_process_group_id;
  const pids = info?.foreground_processes.map(({ pid }) => pid) ?? [];
  return { agent, job, pids, screen: await screenOf(supervision.herdr, pane_id) };
}

/** Until the agent's editor is up. Time at a question does not count: a person may take as long as they like. */
export async function awaitReady(supervision: Supervision, shell: string): Promise<void> {
  await markPane(supervision, (await ownPane(supervision)).pane_id);
  const began = Date.now();
  const since = { total: began, still: began, quiet: began, drawn: began };
  let last = { screen: shell, running: false, detected: false };
  for (; ; await supervision.pause(supervision.run.attention ? 5 * POLL_MS : POLL_MS)) {
    const { agent, job, pids, screen } = await look(supervision);
    const now = Date.now();
    const present = agent?.agent !== undefined;
    const running = job !== undefined || present;
    if (screen !== last.screen || running !== last.running) since.still = now;
    if (since.still === now || pids.some(isBusy)) since.quiet = now;
    if (!hasDrawn(shell, screen) || supervision.run.attention) since.drawn = now;
    if (supervision.run.attention) since.total = now;
    last = { screen, running, detected: last.detected || present };
    const process = processRef(job);
    if (process && present && process.pid !== supervision.run.child?.process?.pid)
      supervision.record({ type: "child", child: { process } });

    const seen: Startup = {
      ...last,
      kind: supervision.candidate.kind,
      noLogin: KINDS[supervision.candidate.kind].noLogin,
      doubtfulTools: supervision.spec.denyTools.filter((tool) => !isKnownTool(tool)),
      shell,
      accepting: present && !agent.launch_pending,
      status: agent?.agent_status ?? "unknown",
      local: process !== null,
      asked: supervision.run.attention !== null,
      ms: { total: now - since.total, still: now - since.still, quiet: now - since.quiet, drawn: now - since.drawn },
    };
    const verdict = readiness(seen, supervision.spec.limits.startup);
    if (verdict.is === "failed") throw new AttemptFailed(verdict.failure.cause, verdict.failure.text);
    if (verdict.is === "question") supervision.attend({ kind: "startup", text: screenText(screen) });
    else if (supervision.run.attention && running) supervision.record({ type: "working" });
    if (verdict.is === "ready") return supervision.record({ type: "child", child: { stage: "ready" } });
  }
}

/** Learns the daemon's id for the child, which also shows that the daemon will see its first turn. */
export async function register(supervision: Supervision): Promise<void> {
  for (const since = Date.now(); ; await supervision.pause(50)) {
    const pane = await ownPane(supervision);
    const { agent } = await supervision.ask("agent/self", {
      caller: { socketPath: supervision.herdr.socketPath, paneId: pane.pane_id },
    });
    if (agent) {
      if (supervision.run.follows) await markPane(supervision, pane.pane_id);
      return supervision.record({
        type: "child",
        child: { ...refOf(pane, supervision.run.child?.shellPid ?? null), agentId: agent.id },
      });
    }
    if (Date.now() - since > supervision.spec.limits.startup) {
      throw new AttemptFailed("uncertain", "Shepherd does not see it, so it got no task. Run `shepherd doctor`.");
    }
  }
}
