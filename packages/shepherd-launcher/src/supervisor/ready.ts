import type { HerdrPane } from "@shepherd/herdr";
import { refOf, screenOf, unlessGone } from "../herdr/locate.ts";
import { isBusy, processRef } from "../processes.ts";
import { isAtRest } from "../rules/judge.ts";
import { hasDrawn, isDialog, screenText } from "../rules/screens.ts";
import { AttemptFailed, type Supervision } from "./supervision.ts";

const POLL_MS = 200;
const NO_SUCH_COMMAND = /not found|unknown command|no such file/i;
/** Pi shows its usual editor without a login, and drops whatever is typed there. */
const NO_LOGIN = /^\W*(?:Warning: )?No models available/m;

export async function ownPane(s: Supervision): Promise<HerdrPane> {
  const pane = await s.pane();
  if (pane) return pane;
  throw new AttemptFailed("closed", "Its pane was closed before it finished.");
}

/** Herdr forgets tokens at a handoff, so this is repeated then. */
export async function markPane({ herdr, run }: Supervision, paneId: string): Promise<void> {
  const tokens = { shepherd_parent: run.parent.name };
  await unlessGone(herdr.call("pane.report_metadata", { pane_id: paneId, source: "shepherd-launcher", tokens }));
}

async function look(s: Supervision) {
  const pane = await ownPane(s);
  const { pane_id } = pane;
  const [agent, info] = await Promise.all([
    unlessGone(s.herdr.call("agent.get", { target: pane_id })),
    unlessGone(s.herdr.call("pane.process_info", { pane_id })),
  ]);
  const job = info?.foreground_process_group_id === info?.shell_pid ? undefined : info?.foreground_process_group_id;
  const pids = info?.foreground_processes.map(({ pid }) => pid) ?? [];
  return { agent, job, pids, screen: await screenOf(s.herdr, pane_id) };
}

/** Until the agent's editor is up. Time at a question does not count: a person may take as long as they like. */
export async function awaitReady(s: Supervision, shell: string): Promise<void> {
  const { startup } = s.spec.limits;
  const { kind } = s.candidate;
  await markPane(s, (await ownPane(s)).pane_id);
  const since = { start: Date.now(), change: Date.now(), busy: Date.now() };
  let last = { screen: shell, running: false };
  let ran = false;
  for (; ; await s.pause(s.run.attention ? 5 * POLL_MS : POLL_MS)) {
    const { agent, job, pids, screen } = await look(s);
    const now = Date.now();
    const running = job !== undefined || agent?.agent !== undefined;
    if (screen !== last.screen || running !== last.running) since.change = now;
    last = { screen, running };
    ran ||= agent?.agent !== undefined;
    const stillMs = now - since.change;
    const words = screenText(screen);
    const process = processRef(job);
    if (process && agent?.agent && process.pid !== s.run.child?.process?.pid)
      s.record({ type: "child", child: { process } });

    if (!running) {
      const plainly = ran || NO_SUCH_COMMAND.test(screen.replace(shell.trimEnd(), ""));
      if (stillMs < (plainly ? POLL_MS : startup / 10) && now - since.start < startup) continue;
      // Whoever answered its question with "no" has decided, and another profile would overrule them.
      if (s.run.attention) throw new AttemptFailed("closed", `It quit at its first screen.\n${words}`);
      throw new AttemptFailed(
        "launch",
        `${kind} did not start. Check that it is installed and on Herdr's PATH.\n${words}`.trim(),
      );
    }
    if (kind === "pi" && NO_LOGIN.test(screen)) throw new AttemptFailed("launch", `pi has no login.\n${words}`);
    if (agent?.agent_status === "blocked" || isDialog(screen)) {
      if (stillMs > 0 || now - since.start > startup / 20) s.attend({ kind: "startup", text: words });
      if (s.run.attention) since.start = now;
      continue;
    }
    if (s.run.attention) s.record({ type: "working" });
    if (pids.some(isBusy)) since.busy = now;
    // A paste that came before the editor would be submitted line by line, or answer a question yet to be shown.
    // An editor that looks like none that we know gives itself away by doing nothing.
    const drawn = !process || hasDrawn(shell, screen) || Math.min(stillMs, now - since.busy) >= startup / 6;
    if (agent?.agent && !agent.launch_pending && isAtRest(agent.agent_status) && drawn) break;
    if (now - since.start >= startup) {
      throw new AttemptFailed(
        "uncertain",
        `It was not ready after ${startup / 1000} s, and got no task.\n${words}`.trim(),
      );
    }
  }
  s.record({ type: "child", child: { stage: "ready" } });
}

/** Learns the daemon's id for the child, which also shows that the daemon will see its first turn. */
export async function register(s: Supervision): Promise<void> {
  for (const since = Date.now(); ; await s.pause(50)) {
    const pane = await ownPane(s);
    const { agent } = await s.ask("agent/self", { caller: { socketPath: s.herdr.socketPath, paneId: pane.pane_id } });
    if (agent) {
      if (s.run.follows) await markPane(s, pane.pane_id);
      return s.record({ type: "child", child: { ...refOf(pane, s.run.child?.shellPid ?? null), agentId: agent.id } });
    }
    if (Date.now() - since > s.spec.limits.startup) {
      throw new AttemptFailed("uncertain", "Shepherd does not see it, so it got no task. Run `shepherd doctor`.");
    }
  }
}
