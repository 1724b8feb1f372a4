// What the sidebar's rows say. Herdr cuts a row at the sidebar's edge, so what matters most comes first.

import { displayName } from "@shepherd/base/agent-names";
import { countStates, needsAttention, replyOf } from "@shepherd/base/agent-state";
import { activityText } from "@shepherd/base/agent-words";
import { isContextNearlyFull, nearLimits } from "@shepherd/base/limits";
import { withoutMarkdown } from "@shepherd/base/markdown";
import { contextInUse } from "@shepherd/base/quantities";
import { withoutFolders } from "@shepherd/base/terminal/short-paths";
import { clip, oneLine } from "@shepherd/base/text";
import type { SIDEBAR_TOKENS } from "@shepherd/herdr/sidebar";
import type { Agent } from "@shepherd/protocol";

/** `null` clears a token. */
type Row<Table extends keyof typeof SIDEBAR_TOKENS> = Record<(typeof SIDEBAR_TOKENS)[Table][number], string | null>;

const MAX_VALUE_CHARS = 80;
/** What a sidebar of the default width shows after the mark. */
const ACTIVITY_CELLS = 20;
/** A prompt as short as "yes, go on" says less about the task than the session's title. */
const TELLING_PROMPT_CHARS = 12;

/** Herdr deletes a newline, joining the words around it, and cuts a long value with no mark. */
function value(text: string | null | undefined): string | null {
  return clip(oneLine(text ?? ""), MAX_VALUE_CHARS) || null;
}

function latestWord({ state, cwd, history }: Agent): string | undefined {
  const { turn, failure } = history;
  const activity = history.activity && withoutFolders(activityText(history.activity, cwd), ACTIVITY_CELLS);
  if (!turn) return undefined;
  if (state === "blocked") return `? ${activity ?? "waiting for you"}`;
  if (state === "stalled") return activity ? `! stalled: ${activity}` : "! stalled";
  if (state === "failed") return `! ${failure ?? state}`;
  if (activity) return `▸ ${activity}`;
  if (turn === "interrupted") return `! ${turn}`;
  return withoutMarkdown(replyOf(history)?.text ?? "") || (state === "working" ? "▸ working" : undefined);
}

function task({ history: { lastUserMessage, title } }: Agent): string | null | undefined {
  const prompt = lastUserMessage && withoutMarkdown(lastUserMessage.text);
  return prompt && prompt.length >= TELLING_PROMPT_CHARS ? prompt : (title ?? prompt);
}

function context({ history }: Agent): string {
  const near = nearLimits(history, Date.now());
  const warning = near.length > 0 && `! ${near.map(({ brief }) => brief).join(" · ")}`;
  return [warning, !isContextNearlyFull(history.usage) && contextInUse(history.usage), history.model]
    .filter(Boolean)
    .join(" · ");
}

export function agentRow(agent: Agent): Row<"agents"> {
  return {
    shepherd_name: value(displayName(agent)),
    shepherd_last: value(latestWord(agent)),
    shepherd_task: value(task(agent)),
    shepherd_context: value(context(agent)),
    shepherd_attention: needsAttention(agent.state) ? agent.state : null,
  };
}

export function workspaceRow(agents: Agent[]): Row<"spaces"> {
  const counts = countStates(agents).map(({ state, count }) => `${count} ${state}`);
  return { shepherd_sum: value(counts.join(" · ")) };
}
