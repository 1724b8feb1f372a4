import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Agent } from "@shepherd/protocol";
import { EVERYWHERE, wholeMessage } from "../clients/daemon.ts";
import { hasEnded, type Spend } from "../records/run.ts";
import type { Sight } from "../rules/judge.ts";
import { receiptOf } from "../rules/paste.ts";
import { revive } from "../runs/supervisors.ts";
import { namesIn } from "../store/files.ts";
import { holderOf } from "../store/lock.ts";
import { undelivered } from "../store/notices.ts";
import { holdsFolder, promptFile, readGroup } from "../store/runs.ts";
import { childOf } from "./instructions.ts";
import { markPane } from "./ready.ts";
import { AttemptFailed, type Supervision } from "./supervision.ts";

const JOINED =
  "The prompt reached it joined to text that someone else typed. Look at its pane before you send it again.";

function spendOf({ history: { usage } }: Agent, before: Spend | null): Spend | null {
  if (!usage) return null;
  const costUsd = usage.costUsd === null ? null : Math.max(0, usage.costUsd - (before?.costUsd ?? 0));
  return { tokens: Math.max(0, usage.totalTokens - (before?.tokens ?? 0)), costUsd };
}

/** Looks at a child through the daemon, and keeps the run's record of it true. */
export class Observer {
  readonly #supervision: Supervision;
  readonly #target: { scope: typeof EVERYWHERE; target: string };
  readonly #userMessages = new Set<string>();
  #state = "";
  #stillSince = 0;
  #awaitedAfter = -1;

  constructor(supervision: Supervision) {
    this.#supervision = supervision;
    this.#target = { scope: EVERYWHERE, target: supervision.run.child?.agentId ?? "" };
  }

  async look(): Promise<Sight> {
    // In this order: each fact can only be made stale by something that a later one shows.
    const held = this.#isHeld();
    const notices = undelivered(this.#supervision.home, childOf(this.#supervision.run));
    const { agent } = await this.#supervision.ask("agent/get", this.#target);
    await this.#noteChild(agent);
    await this.#noteMessages(agent);
    this.#awaitOutcome(agent);

    const { agentStatus, endedAt, history } = agent;
    const sends = this.#supervision.run.prompts.map((prompt) => prompt.sends);
    const status = agentStatus === "done" ? "idle" : agentStatus;
    const state = JSON.stringify([status, endedAt, history.updatedAt, history.messageCount, history.activity, sends]);
    if (state !== this.#state) this.#stillSince = performance.now();
    this.#state = state;
    const stillMs = performance.now() - this.#stillSince;
    const unreadMs = notices[0] ? Math.min(stillMs, Date.now() - Date.parse(notices[0].at)) : 0;
    return { agent, held, unread: notices.length, unreadMs, stillMs };
  }

  #isHeld(): boolean {
    const { home, run } = this.#supervision;
    const holds = holdsFolder(home, childOf(run));
    if (namesIn(holds).some((name) => holderOf(join(holds, name)))) return true;
    const open = readGroup(home, run.parent.group).filter((each) => !hasEnded(each) && each.id !== run.id);
    // Siblings too: a deadline must hold when its supervisor has died and the parent has left.
    for (const each of open) revive({ home, env: process.env }, each);
    return open.some(({ parent }) => parent.key === run.childId);
  }

  async #noteChild(agent: Agent): Promise<void> {
    const supervision = this.#supervision;
    const { child, prompts, activity, attempts } = supervision.run;
    if (!child) return;
    const { paneId, terminalId, workspaceId, history } = agent;
    const untouched = !prompts.some(({ sentAt }) => sentAt);
    const now = {
      ...child,
      ...{ paneId, terminalId, workspaceId },
      ...(history.source && history.sessionId && { sessionId: history.sessionId, log: history.source }),
      ...(untouched && { usageBefore: spendOf(agent, null) }),
    };
    if (JSON.stringify(now) !== JSON.stringify(child)) supervision.record({ type: "child", child: now });
    if (terminalId !== child.terminalId) await markPane(supervision, paneId);
    const progress = { activity: history.activity, usage: untouched ? null : spendOf(agent, now.usageBefore) };
    if (JSON.stringify(progress) !== JSON.stringify({ activity, usage: attempts.at(-1)?.usage })) {
      supervision.record({ type: "progress", ...progress });
    }
  }

  /** A prompt is delivered when the log shows it. A message that is none of ours was typed by a person. */
  async #noteMessages({ history }: Agent): Promise<void> {
    const supervision = this.#supervision;
    const since = supervision.run.prompts.find(({ sentAt }) => sentAt)?.sentAt;
    const latest = history.lastUserMessage;
    if (!since || !latest || latest.timestamp < since || this.#userMessages.has(latest.ref)) return;
    const { agent } = await supervision.ask("agent/read", { ...this.#target, limit: 500 });
    const recent = [...agent.messages.filter(({ role, timestamp }) => role === "user" && timestamp >= since), latest];
    for (const { ref, timestamp } of recent) {
      if (this.#userMessages.has(ref)) continue;
      const whole = await supervision.ask("agent/read", wholeMessage(ref));
      const logged = whole.agent.messages.at(-1)?.text ?? "";
      const sent = supervision.run.prompts.filter(({ sentAt }) => sentAt !== null && sentAt <= timestamp);
      const receipts = sent.map(({ number }) => {
        const file = promptFile(supervision.run, number);
        return receiptOf(logged, readFileSync(file, "utf8"), file);
      });
      for (const [index, { number, deliveredAt }] of sent.entries()) {
        if (deliveredAt || !receipts[index]) continue;
        // It must not be sent again, and what the child answers is no answer to it alone.
        if (receipts[index] === "joined") throw new AttemptFailed("uncertain", JOINED);
        supervision.record({ type: "prompt_delivered", number, loggedAt: timestamp });
      }
      const handled = supervision.run.handDriven && !supervision.run.attention;
      if (!receipts.includes("whole") && !handled && supervision.run.prompts[0]?.deliveredAt)
        supervision.record({ type: "hand_driven" });
      this.#userMessages.add(ref);
    }
  }

  /** The next outcome cues a look at once, so that polling can be slow. */
  #awaitOutcome({ id, lastOutcome, endedAt }: Agent): void {
    const after = lastOutcome?.id ?? 0;
    if (endedAt || after === this.#awaitedAfter) return;
    this.#awaitedAfter = after;
    this.#supervision
      .askOnce("agent/wait", { marks: [{ agentId: id, after }] }, this.#supervision.signal)
      .then(this.#supervision.cue, () => {
        this.#awaitedAfter = -1;
      });
  }
}
