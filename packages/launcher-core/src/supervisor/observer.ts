import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { matchPrompt } from "@shepherd/agents/shared/launch/paste";
import type { Agent, OutcomeNote } from "@shepherd/protocol";
import { namesIn } from "@shepherd/system/files";
import { holderOf } from "@shepherd/system/lock";
import { runningDaemon } from "../clients/daemon.ts";
import { hasEnded, hasSentPrompt, type RunUsage, undeliveredPrompt } from "../records/run.ts";
import { childAsMember } from "../rules/groups.ts";
import type { Observation } from "../rules/next-step.ts";
import { ensureSupervised } from "../runs/supervisors.ts";
import { keepOpenFolder } from "../store/groups.ts";
import { promptFile, readGroup } from "../store/runs.ts";
import { showParentInSidebar } from "./ready.ts";
import { AttemptFailed, type Supervisor } from "./supervisor.ts";

const JOINED =
  "The prompt reached it joined to text that someone else typed. Look at its pane before you send it again.";

function usageSince({ history: { usage } }: Agent, before: RunUsage | null): RunUsage | null {
  if (!usage) return null;
  const costUsd = usage.costUsd === null ? null : Math.max(0, usage.costUsd - (before?.costUsd ?? 0));
  const turns = Math.max(0, (usage.replies ?? 0) - (before?.turns ?? 0));
  return {
    turns,
    tokens: Math.max(0, usage.totalTokens - (before?.tokens ?? 0)),
    costUsd,
    costSource: usage.costSource,
  };
}

/** Asks the daemon about a child, and keeps the run's record of it up to date. */
export class Observer {
  readonly #supervisor: Supervisor;
  readonly #agentId: string;
  /** The refs of the user messages that have been compared with our prompts. */
  readonly #compared = new Set<string>();
  #nameInHerdr: string | null = null;
  #fingerprint = "";
  #changedAt = 0;
  #awaitedAfter = -1;

  constructor(supervisor: Supervisor) {
    this.#supervisor = supervisor;
    this.#agentId = supervisor.run.child?.agentId ?? "";
  }

  async observe(): Promise<Observation> {
    // The order matters: work that ends posts a notice first, and a notice is taken only in a new turn. So whatever
    // makes one of these facts stale shows in a later one.
    const hasOpenWork = this.#hasOpenWork();
    const unreadSince = this.#supervisor.childMailbox.unread()[0]?.at ?? null;
    const agent = await this.#supervisor.daemon.agent(this.#agentId);
    await this.#noteChild(agent);
    await this.#keepName(agent);
    await this.#noteUserMessages(agent);
    this.#wakeAtNextOutcome(agent);
    const outcome = await this.#outcomeOfLatestPrompt(agent);
    return { agent, outcome, hasOpenWork, unreadSince, unchangedMs: this.#unchangedMs(agent) };
  }

  /** Once every prompt is in the log, the log's last turn is the one that answers them. */
  async #outcomeOfLatestPrompt({ state }: Agent): Promise<OutcomeNote | null> {
    const { run, daemon } = this.#supervisor;
    if (undeliveredPrompt(run) || state === "working" || state === "blocked" || state === "stalled") return null;
    const outcome = await daemon.lastTurnOutcome(this.#agentId);
    return outcome?.confirmed && outcome.id > run.outcomeId ? outcome : null;
  }

  #unchangedMs({ agentStatus, endedAt, history }: Agent): number {
    const sends = this.#supervisor.run.prompts.map((prompt) => prompt.sends);
    // `done` turns into `idle` when a person looks at the pane, which is no activity of the child's.
    const status = agentStatus === "done" ? "idle" : agentStatus;
    const fingerprint = JSON.stringify([
      status,
      endedAt,
      history.updatedAt,
      history.messageCount,
      history.activity,
      sends,
    ]);
    if (fingerprint !== this.#fingerprint) this.#changedAt = performance.now();
    this.#fingerprint = fingerprint;
    return performance.now() - this.#changedAt;
  }

  #hasOpenWork(): boolean {
    const { home, run } = this.#supervisor;
    const locks = keepOpenFolder(home, childAsMember(run));
    if (namesIn(locks).some((name) => holderOf(join(locks, name)))) return true;
    const open = readGroup(home, run.parent.group).filter((each) => !hasEnded(each) && each.id !== run.id);
    // This includes siblings, so that a deadline is kept even if its supervisor has died and the parent has left.
    for (const each of open) ensureSupervised({ home, env: process.env }, each);
    return open.some(({ parent }) => parent.key === run.childId);
  }

  async #noteChild(agent: Agent): Promise<void> {
    const supervisor = this.#supervisor;
    const { child, activity, attempts } = supervisor.run;
    if (!child) return;
    const { paneId, terminalId, workspaceId, history } = agent;
    const hasBegun = hasSentPrompt(supervisor.run);
    const now = {
      ...child,
      ...{ paneId, terminalId, workspaceId },
      ...(history.source && history.sessionId && { sessionId: history.sessionId, log: history.source }),
      ...(!hasBegun && { usageBefore: usageSince(agent, null) }),
    };
    if (!isDeepStrictEqual(now, child)) supervisor.updateChild(now);
    if (terminalId !== child.terminalId) await showParentInSidebar(supervisor, paneId);
    const progress = { activity: history.activity, usage: hasBegun ? usageSince(agent, now.usageBefore) : null };
    if (!isDeepStrictEqual(progress, { activity, usage: attempts.at(-1)?.usage })) {
      supervisor.record({ type: "progress", ...progress });
    }
  }

  /** Herdr drops the name of an agent that it has not seen idle in its first 5 minutes, as in a long first task. */
  async #keepName({ name, paneId, endedAt }: Agent): Promise<void> {
    const lost = name === null && !endedAt && this.#nameInHerdr;
    this.#nameInHerdr = name;
    // Another agent may have taken the name, or this one may just have quit.
    if (lost) await this.#supervisor.herdr.call("agent.rename", { target: paneId, name: lost }).catch(() => {});
  }

  /** A prompt is delivered when the log shows it. A user message that is none of ours was typed by a person. */
  async #noteUserMessages({ history }: Agent): Promise<void> {
    const supervisor = this.#supervisor;
    const since = supervisor.run.prompts.find(({ sentAt }) => sentAt)?.sentAt;
    const latest = history.lastUserMessage;
    if (!since || !latest || latest.timestamp < since || this.#compared.has(latest.ref)) return;
    const { messages } = await supervisor.daemon.read(this.#agentId, { limit: 500 });
    const recent = messages.filter(({ role, timestamp }) => role === "user" && timestamp >= since);
    for (const { ref, timestamp } of [...recent, latest]) {
      if (!this.#compared.has(ref)) this.#compareWithPrompts(await supervisor.daemon.textOf(ref), timestamp);
      this.#compared.add(ref);
    }
  }

  #compareWithPrompts(logged: string, loggedAt: string): void {
    const supervisor = this.#supervisor;
    let isOurs = false;
    for (const { number, sentAt, deliveredAt } of supervisor.run.prompts) {
      const file = promptFile(supervisor.run, number);
      const match = sentAt !== null && sentAt <= loggedAt && matchPrompt(logged, readFileSync(file, "utf8"), file);
      isOurs ||= match === "whole";
      if (deliveredAt || !match) continue;
      // The prompt must not be sent again, and the child's answer will not be an answer to it alone.
      if (match === "joined") throw new AttemptFailed("uncertain", JOINED);
      supervisor.record({ type: "prompt_delivered", number, loggedAt });
    }
    const { handDriven, attention, prompts } = supervisor.run;
    if (!isOurs && prompts[0]?.deliveredAt && (!handDriven || attention)) supervisor.record({ type: "hand_driven" });
  }

  /** With this the supervisor hears of an outcome at once, so that its polling can be slow. */
  #wakeAtNextOutcome({ lastOutcome, endedAt }: Agent): void {
    const { home, signal, wake } = this.#supervisor;
    const after = lastOutcome?.id ?? 0;
    if (endedAt || after === this.#awaitedAfter) return;
    this.#awaitedAfter = after;
    runningDaemon(home, signal)
      .call("agent/wait", { marks: [{ agentId: this.#agentId, after }] })
      .then(wake, () => {
        this.#awaitedAfter = -1;
      });
  }
}
