import { readFileSync } from "node:fs";
import { isHerdrError } from "@shepherd/herdr";
import { screenOf, unlessGone } from "../herdr/locate.ts";
import { editorOf } from "../kinds/index.ts";
import type { Prompt } from "../records.ts";
import { isAtRest, redelivery, type Sight } from "../rules/judge.ts";
import { isOnScreen, pasteOf } from "../rules/paste.ts";
import { isDialog, screenText } from "../rules/screens.ts";
import { promptFile } from "../store/runs.ts";
import { instructionsOf } from "./briefing.ts";
import { AttemptFailed, type Supervision } from "./supervision.ts";

function pasteFor({ run, spec, candidate }: Supervision, { number }: Prompt): string {
  const file = promptFile(run, number);
  const head = number === 1 ? instructionsOf(run, spec, candidate).ahead : "";
  return pasteOf(readFileSync(file, "utf8"), editorOf(candidate.kind), file, head);
}

/**
 * Takes the oldest prompt that the log does not show one step further. One at a time, so that two never share an
 * editor. Returns the screen's text when a question there stands in the way.
 */
export async function deliver(s: Supervision, { agent, stillMs }: Sight): Promise<string | undefined> {
  const prompt = s.run.prompts.find(({ deliveredAt }) => !deliveredAt);
  if (!prompt || agent.endedAt || agent.agentStatus === "blocked" || agent.history.turn === "waiting") return undefined;
  const patience = s.spec.limits.startup;
  const { number, sends } = prompt;
  // Some agents write nothing until their first reply, so silence counts only at rest.
  if (sends > 0 && (!isAtRest(agent.agentStatus) || stillMs < patience / 9)) return undefined;

  const target = (await s.pane())?.pane_id;
  const live = target && (await unlessGone(s.herdr.call("agent.get", { target })));
  if (!target || !live) return undefined;
  const screen = await screenOf(s.herdr, target);
  if (isAtRest(live.agent_status) && isDialog(screen)) return screenText(screen);

  const text = pasteFor(s, prompt);
  const herdrSequence = live.state_change_seq ?? null;
  const silence = { ms: stillMs, reacted: herdrSequence !== prompt.herdrSequence, onScreen: isOnScreen(screen, text) };
  const step = sends === 0 ? "send" : redelivery(prompt, silence, patience);
  if (step === "wait") return undefined;
  if (step === "give_up") {
    const unbound = agent.history.source ? "" : ` Its log is not known: ${agent.history.binding.reason}`;
    throw new AttemptFailed("uncertain", `The prompt never showed in its log.${unbound}\n${screenText(screen)}`.trim());
  }

  s.signal.throwIfAborted();
  // On record first: after a crash here the log is consulted, where a blind second paste could run the task twice.
  s.record({
    type: "prompt_sent",
    number,
    herdrSequence,
    outcomeId: sends ? s.run.outcomeId : (agent.lastOutcome?.id ?? 0),
  });
  try {
    if (step === "enter") await s.herdr.call("agent.send_keys", { target, keys: ["enter"] });
    else await s.herdr.call("agent.prompt", { target, text });
  } catch (error) {
    if (!isHerdrError(error, "agent_blocked", "agent_not_ready", "agent_not_found", "herdr_unreachable")) throw error;
    s.record({ type: "prompt_refused", number });
    await s.pause(1000);
  }
  return undefined;
}
