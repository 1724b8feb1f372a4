import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isHerdrError } from "@shepherd/herdr";
import { EVERYWHERE } from "../daemon.ts";
import { screenOf, unlessGone } from "../herdr/locate.ts";
import { editorOf, KINDS } from "../kinds/index.ts";
import type { Prompt } from "../records.ts";
import { isIdleOrDone, redelivery, type Sight } from "../rules/judge.ts";
import { isLeftOver, isOnScreen, pasteOf } from "../rules/paste.ts";
import { editorText, isDialog, screenText } from "../rules/screens.ts";
import { lockFolder } from "../store/groups.ts";
import { withLock } from "../store/lock.ts";
import { promptFile, readGroup } from "../store/runs.ts";
import { instructionsOf } from "./briefing.ts";
import { AttemptFailed, type Supervision } from "./supervision.ts";

const CLEAR_MS = 500;
const ALONE_MS = 10_000;

/** What this child was sent before, in this run and the one that it follows. */
function earlierPrompts({ home, run }: Supervision): string[] {
  const runs = [run, ...readGroup(home, run.parent.group).filter(({ id }) => id === run.follows)];
  return runs.flatMap((each) =>
    each.prompts.filter(({ sentAt }) => sentAt).map(({ number }) => readFileSync(promptFile(each, number), "utf8")),
  );
}

/** Keeps other children from beginning until the daemon has found this one's log. */
function alone(supervision: Supervision, target: string, begin: () => Promise<void>): Promise<void> {
  return withLock(lockFolder(supervision.home, "beginning"), async () => {
    await begin();
    for (const since = Date.now(); Date.now() - since < ALONE_MS; await supervision.pause(100)) {
      if ((await supervision.ask("agent/get", { scope: EVERYWHERE, target })).agent.history.source) return;
    }
  });
}

function pasteFor({ run, spec, candidate }: Supervision, { number }: Prompt): string {
  const file = promptFile(run, number);
  const head = number === 1 ? instructionsOf(run, spec, candidate).ahead : "";
  return pasteOf(readFileSync(file, "utf8"), editorOf(candidate.kind), file, head);
}

/**
 * Takes the oldest prompt that the log does not show one step further. One at a time, so that two never share an
 * editor. Returns the screen's text when a question there stands in the way.
 */
export async function deliver(supervision: Supervision, { agent, stillMs }: Sight): Promise<string | undefined> {
  const prompt = supervision.run.prompts.find(({ deliveredAt }) => !deliveredAt);
  if (!prompt || agent.endedAt || agent.agentStatus === "blocked" || agent.history.turn === "waiting") return undefined;
  const patience = supervision.spec.limits.startup;
  const { number, sends } = prompt;
  // Some agents log nothing until their first reply, and a steer only once they take it, so silence counts only at rest.
  const atRest = isIdleOrDone(agent.agentStatus) && agent.history.turn !== "working";
  if (sends > 0 && (!atRest || stillMs < patience / 9)) return undefined;

  const target = (await supervision.pane())?.pane_id;
  const live = target && (await unlessGone(supervision.herdr.call("agent.get", { target })));
  if (!target || !live) return undefined;
  const screen = await screenOf(supervision.herdr, target);
  if (isIdleOrDone(live.agent_status) && isDialog(screen)) return screenText(screen);

  const text = pasteFor(supervision, prompt);
  const herdrSequence = live.state_change_seq ?? null;
  const silence = { ms: stillMs, reacted: herdrSequence !== prompt.herdrSequence, onScreen: isOnScreen(screen, text) };
  const step = sends === 0 ? "send" : redelivery(prompt, silence, patience);
  if (step === "wait") return undefined;
  if (step === "give_up") {
    const unbound = agent.history.source ? "" : ` Its log is not known: ${agent.history.binding.reason}`;
    throw new AttemptFailed("uncertain", `The prompt never showed in its log.${unbound}\n${screenText(screen)}`.trim());
  }

  if (
    step === "send" &&
    isIdleOrDone(live.agent_status) &&
    isLeftOver(editorText(screen), earlierPrompts(supervision))
  ) {
    await supervision.herdr.call("agent.send_keys", { target, keys: ["ctrl+c"] });
    await sleep(CLEAR_MS);
  }
  const send = async () => {
    supervision.signal.throwIfAborted();
    // On record first: after a crash here the log is consulted, where a blind second paste could run the task twice.
    const outcomeId = sends > 0 ? supervision.run.outcomeId : (agent.lastOutcome?.id ?? 0);
    supervision.record({ type: "prompt_sent", number, herdrSequence, outcomeId });
    try {
      if (step === "enter") await supervision.herdr.call("agent.send_keys", { target, keys: ["enter"] });
      else await supervision.herdr.call("agent.prompt", { target, text });
    } catch (error) {
      if (!isHerdrError(error, "agent_blocked", "agent_not_ready", "agent_not_found", "herdr_unreachable")) throw error;
      supervision.record({ type: "prompt_refused", number });
      await supervision.pause(1000);
    }
  };
  await (KINDS[supervision.candidate.kind].beginsAlone && !agent.history.source
    ? alone(supervision, agent.id, send)
    : send());
  return undefined;
}
