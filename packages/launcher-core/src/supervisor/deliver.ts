import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isHerdrError } from "@shepherd/herdr";
import { screenOf, unlessGone } from "../clients/panes.ts";
import { KINDS } from "../kinds/index.ts";
import type { Attention, Prompt, Run } from "../records/run.ts";
import { isIdleOrDone, redelivery, type Sight } from "../rules/judge.ts";
import { isOnScreen, isOwnPaste, pasteOf } from "../rules/paste.ts";
import { isDialog, screenText } from "../rules/screens.ts";
import { promptFile, readGroup } from "../store/runs.ts";
import { instructionsOf } from "./instructions.ts";
import { markFolder } from "./read-only.ts";
import { AttemptFailed, type Supervision } from "./supervision.ts";

/** Twice in quick succession, the key that clears an editor ends the agent. */
const CLEAR_MS = 1500;
/** An editor shows text for a moment after Enter, and is empty for a moment while someone starts again. */
const SETTLE_MS = 2000;
const DRAFT: Attention = { kind: "draft", text: "Its editor holds unsent text, or is in shell mode." };

/** Gives a child its prompts, and only ever types into an empty editor. */
export class Delivery {
  readonly #supervision: Supervision;
  /** When someone else's text was first and last seen in the editor. */
  #draft: { since: number; seen: number } | undefined;

  constructor(supervision: Supervision) {
    this.#supervision = supervision;
  }

  /**
   * Takes the oldest prompt that the log does not show one step further. One at a time, so that two never share an
   * editor. Returns what stands in the way, if that needs a person.
   */
  async step({ agent, stillMs }: Sight): Promise<Attention | undefined> {
    const supervision = this.#supervision;
    const { run, herdr, spec, candidate } = supervision;
    const prompt = run.prompts.find(({ deliveredAt }) => !deliveredAt);
    if (!prompt || agent.endedAt || agent.agentStatus === "blocked" || agent.history.turn === "waiting")
      return undefined;
    // This can take a while, so it comes before the look at the screen.
    if (prompt.sends === 0 && !this.#draft) await markFolder(supervision, prompt);

    const target = (await supervision.pane())?.pane_id;
    const live = target && (await unlessGone(herdr.call("agent.get", { target })));
    if (!target || !live) return undefined;
    const screen = await screenOf(herdr, target);
    // Whatever Herdr's status: it takes some of Gemini's questions for work.
    if (isDialog(screen)) {
      return { kind: run.prompts[0]?.sentAt ? "approval" : "startup", text: screenText(screen) };
    }

    const patience = spec.limits.startup;
    // Some agents log nothing until their first reply, and a steer only once they take it, so silence counts only at rest.
    const atRest = isIdleOrDone(agent.agentStatus) && agent.history.turn !== "working";
    if (prompt.sends > 0 && (!atRest || stillMs < patience / 9)) return undefined;

    const text = this.#pasteFor(run, prompt);
    const herdrSequence = live.state_change_seq ?? null;
    const onScreen = isOnScreen(screen, text);
    const silence = { ms: stillMs, reacted: herdrSequence !== prompt.herdrSequence, onScreen };
    const action = prompt.sends === 0 ? "send" : redelivery(prompt, silence, patience);
    if (action === "give_up") {
      const unbound = agent.history.source ? "" : ` Its log is not known: ${agent.history.binding.reason}`;
      throw new AttemptFailed(
        "uncertain",
        `The prompt never showed in its log.${unbound}\n${screenText(screen)}`.trim(),
      );
    }

    const draft = KINDS[candidate.kind].editor.draft(await screenOf(herdr, target, "ansi")).trim();
    const unsubmitted = prompt.sends > 0 && isOwnPaste(draft, text);
    if (draft && !unsubmitted) {
      if (!isIdleOrDone(live.agent_status) || !this.#isLeftOver(draft)) return this.#holdBack(true);
      await herdr.call("agent.send_keys", { target, keys: ["ctrl+c"] });
      await sleep(CLEAR_MS);
      return undefined;
    }
    if (this.#draft) return this.#holdBack(false, !atRest && prompt.why === "task");
    if (action === "wait") return undefined;

    supervision.signal.throwIfAborted();
    // On record first: after a crash here the log is consulted, where a blind second paste could run the task twice.
    const outcomeId = prompt.sends > 0 ? run.outcomeId : (agent.lastOutcome?.id ?? 0);
    supervision.record({ type: "prompt_sent", number: prompt.number, herdrSequence, outcomeId });
    try {
      if (action === "enter" || unsubmitted) await herdr.call("agent.send_keys", { target, keys: ["enter"] });
      else await herdr.call("agent.prompt", { target, text });
    } catch (error) {
      if (!isHerdrError(error, "agent_blocked", "agent_not_ready", "agent_not_found", "herdr_unreachable")) throw error;
      supervision.record({ type: "prompt_refused", number: prompt.number });
      await supervision.pause(1000);
    }
    return undefined;
  }

  /** A draft is told of once it has stayed, and waited out once it has gone. If it was sent, its turn comes first. */
  #holdBack(present: boolean, ownTurn = false): Attention | undefined {
    const now = performance.now();
    this.#draft ??= { since: now, seen: now };
    if (present || ownTurn) this.#draft.seen = now;
    const { since, seen } = this.#draft;
    if (now - seen >= SETTLE_MS) this.#draft = undefined;
    return present && now - since >= SETTLE_MS ? DRAFT : undefined;
  }

  /** This child's runs before `run`, oldest first. */
  #before(run: Run): Run[] {
    const group = readGroup(this.#supervision.home, run.parent.group);
    return group.filter(({ childId, createdAt }) => childId === run.childId && createdAt < run.createdAt);
  }

  #pasteFor(run: Run, { number }: Prompt): string {
    const { spec, candidate } = this.#supervision;
    const file = promptFile(run, number);
    const isFirst = number === 1 && !this.#before(run).some(({ prompts }) => prompts[0]?.deliveredAt);
    const head = isFirst ? instructionsOf(run, spec, candidate).ahead : "";
    return pasteOf(readFileSync(file, "utf8"), KINDS[candidate.kind].editor, file, head);
  }

  /** An interrupt can put the last prompt back into the editor. That alone may be cleared, since we have its text. */
  #isLeftOver(draft: string): boolean {
    const { run } = this.#supervision;
    const unfinished = this.#before(run).filter(({ id, state }) => id === run.follows && state !== "done");
    return [run, ...unfinished].some((each) =>
      each.prompts.some((prompt) => prompt.sentAt && isOwnPaste(draft, this.#pasteFor(each, prompt))),
    );
  }
}
