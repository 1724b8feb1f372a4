import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isOnScreen, isOwnPaste, pasteOf } from "@shepherd/agents/shared/launch/paste";
import { isDialog, screenText } from "@shepherd/agents/shared/launch/screens";
import { isHerdrError } from "@shepherd/herdr";
import { screenOf, unlessGone } from "../clients/panes.ts";
import { submitPrompt } from "../clients/prompt.ts";
import { type Attention, type Prompt, type Run, undeliveredPrompt } from "../records/run.ts";
import type { Observation } from "../rules/next-step.ts";
import { firstRetryMs, redelivery } from "../rules/redelivery.ts";
import { isAtRest } from "../rules/startup.ts";
import { promptFile, readGroup } from "../store/runs.ts";
import { instructionsOf } from "./instructions.ts";
import { saveFolderState } from "./read-only.ts";
import { questionOn } from "./ready.ts";
import { AttemptFailed, type Supervisor } from "./supervisor.ts";

/** The pause after Ctrl+C has cleared an editor, because a second one in quick succession would end the agent. */
const CLEAR_MS = 1500;
/** An editor still shows text for a moment after Enter, and is empty for a moment while someone starts over. */
const DRAFT_SETTLE_MS = 2000;
const DRAFT: Attention = { kind: "draft", text: "Its editor holds unsent text, or is in shell mode." };

/** Gives a child its prompts, and only ever types into an empty editor. */
export class Delivery {
  readonly #supervisor: Supervisor;
  /** When someone else's text was first and last seen in the editor. */
  #draft: { since: number; seen: number } | undefined;

  constructor(supervisor: Supervisor) {
    this.#supervisor = supervisor;
  }

  /**
   * Takes the oldest prompt that is not in the log one step further. Prompts go one at a time, so that two never share
   * the editor. Returns what is in the way, if that needs a person.
   */
  async step({ agent, unchangedMs }: Observation): Promise<Attention | undefined> {
    const supervisor = this.#supervisor;
    const { run, herdr, spec, kind } = supervisor;
    const prompt = undeliveredPrompt(run);
    if (!prompt || agent.endedAt || agent.state === "blocked" || agent.agentStatus === "blocked") return undefined;
    // This can take a while, so it is done before the screen is read and not between that and the paste.
    if (prompt.sends === 0 && !this.#draft) await saveFolderState(supervisor, prompt);

    const target = (await supervisor.pane())?.pane_id;
    const inHerdr = target && (await unlessGone(herdr.call("agent.get", { target })));
    if (!target || !inHerdr) return undefined;
    const screen = await screenOf(herdr, target);
    // Herdr's status is not enough, because it takes some agents' questions for work.
    if (isDialog(screen, kind.editor)) {
      return { kind: run.prompts[0]?.sentAt ? "approval" : "startup", text: questionOn(supervisor, screen) };
    }

    // Some agents log a prompt only with their first reply, and a steer only once they take it. So a prompt that is
    // missing from the log counts as lost only while the agent is at rest.
    const isResting = isAtRest(agent.agentStatus) && agent.state !== "working";
    if (prompt.sends > 0 && (!isResting || unchangedMs < firstRetryMs(spec.limits.startup))) return undefined;

    const text = this.#pasteFor(run, prompt);
    // Herdr's state changes anyway as a turn ends, so only the log shows a reaction to a prompt sent into one.
    const herdrSequence = prompt.number > 1 && !isResting ? null : (inHerdr.state_change_seq ?? null);
    const hasReacted =
      prompt.herdrSequence === null
        ? (agent.history.lastUserMessage?.timestamp ?? "") >= (prompt.sentAt ?? "")
        : herdrSequence !== prompt.herdrSequence;
    const afterSend = { restingMs: unchangedMs, hasReacted, isOnScreen: isOnScreen(screen, text) };
    const action = prompt.sends === 0 ? "send" : redelivery(prompt, afterSend, spec.limits.startup);
    if (action === "give_up") {
      const unbound = agent.history.source ? "" : ` Its log is not known: ${agent.history.binding.reason}`;
      throw new AttemptFailed(
        "uncertain",
        `The prompt never showed in its log.${unbound}\n${screenText(screen)}`.trim(),
      );
    }

    const draft = kind.editor.draft(await screenOf(herdr, target, "ansi")).trim();
    const isUnsubmitted = prompt.sends > 0 && isOwnPaste(draft, text);
    if (draft && !isUnsubmitted) {
      if (!isAtRest(inHerdr.agent_status) || !this.#isEarlierPrompt(draft)) return this.#noteDraft();
      await herdr.call("agent.send_keys", { target, keys: ["ctrl+c"] });
      await sleep(CLEAR_MS);
      return undefined;
    }
    if (this.#draft) return this.#noteNoDraft(!isResting && prompt.why === "task");
    if (action === "wait") return undefined;

    supervisor.signal.throwIfAborted();
    // This is recorded before the paste. A supervisor that takes over then consults the log, and does not paste again.
    const outcomeId = prompt.sends > 0 ? run.outcomeId : (agent.lastOutcome?.id ?? 0);
    supervisor.record({ type: "prompt_sent", number: prompt.number, herdrSequence, outcomeId });
    try {
      if (action === "enter" || isUnsubmitted) await herdr.call("agent.send_keys", { target, keys: ["enter"] });
      else await submitPrompt(herdr, inHerdr, kind.editor, text);
    } catch (error) {
      if (!isHerdrError(error, "agent_blocked", "agent_not_ready", "agent_not_found", "herdr_unreachable")) throw error;
      supervisor.record({ type: "prompt_refused", number: prompt.number });
      await supervisor.pause(1000);
    }
    return undefined;
  }

  /** A draft is reported only once it has stayed for a while. */
  #noteDraft(): Attention | undefined {
    const now = performance.now();
    this.#draft = { since: this.#draft?.since ?? now, seen: now };
    return now - this.#draft.since >= DRAFT_SETTLE_MS ? DRAFT : undefined;
  }

  /** A draft counts as gone once the editor has stayed empty. If the person sent it, their turn must end first. */
  #noteNoDraft(isPersonsTurn: boolean): undefined {
    if (!this.#draft) return;
    if (isPersonsTurn) this.#draft.seen = performance.now();
    else if (performance.now() - this.#draft.seen >= DRAFT_SETTLE_MS) this.#draft = undefined;
  }

  /** This child's runs before `run`, oldest first. */
  #earlierRuns(run: Run): Run[] {
    const group = readGroup(this.#supervisor.home, run.parent.group);
    return group.filter(({ childId, createdAt }) => childId === run.childId && createdAt < run.createdAt);
  }

  #pasteFor(run: Run, { number }: Prompt): string {
    const { spec, choice, kind } = this.#supervisor;
    const file = promptFile(run, number);
    const isFirst = number === 1 && !this.#earlierRuns(run).some(({ prompts }) => prompts[0]?.deliveredAt);
    const head = isFirst ? instructionsOf(run, spec, choice).ahead : "";
    return pasteOf(readFileSync(file, "utf8"), kind.editor, file, head);
  }

  /** An interrupt can put our last prompt back into the editor. Only that may be cleared, since we still have its text. */
  #isEarlierPrompt(draft: string): boolean {
    const { run } = this.#supervisor;
    const unfinished = this.#earlierRuns(run).filter(({ id, state }) => id === run.follows && state !== "done");
    return [run, ...unfinished].some((each) =>
      each.prompts.some((prompt) => prompt.sentAt && isOwnPaste(draft, this.#pasteFor(each, prompt))),
    );
  }
}
