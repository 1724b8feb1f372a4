// What the sidebar's rows say. Herdr cuts a row at the sidebar's edge, so what matters most comes first.
import { type Agent, type AgentStatus, clip, contextInUse, oneLine, type SIDEBAR_TOKENS } from "@shepherd/protocol";

/** `null` clears a token. */
type Row<Table extends keyof typeof SIDEBAR_TOKENS> = Record<(typeof SIDEBAR_TOKENS)[Table][number], string | null>;

const MAX_VALUE_CHARS = 80;
/** A prompt as short as "yes, go on" says less about the task than the session's title. */
const TELLING_PROMPT_CHARS = 12;
const BY_URGENCY: AgentStatus[] = ["blocked", "done", "working", "idle"];

/** Herdr deletes a newline, joining the words around it, and cuts a long value with no mark. */
function value(text: string | null | undefined): string | null {
  return clip(oneLine(text ?? ""), MAX_VALUE_CHARS) || null;
}

function withoutMarkdown(text: string | undefined): string | undefined {
  return text?.replace(/^#{1,6} +/gm, "").replace(/(?<!\S)\*\*(\S[^*\n]*)\*\*/g, "$1");
}

function latestWord({ agentStatus, lastOutcome, history }: Agent): string | undefined {
  const { activity, turn, lastAssistantMessage } = history;
  if (activity) return `${agentStatus === "blocked" || turn === "waiting" ? "?" : "▸"} ${activity}`;
  if (turn === "failed") return `! ${(lastOutcome?.outcome === turn && lastOutcome.text) || turn}`;
  return turn === "interrupted" ? `! ${turn}` : withoutMarkdown(lastAssistantMessage?.text);
}

function task({ history: { lastUserMessage, title } }: Agent): string | null | undefined {
  const prompt = lastUserMessage?.text;
  return prompt && prompt.length >= TELLING_PROMPT_CHARS ? prompt : (title ?? prompt);
}

function context({ history: { model, usage } }: Agent): string {
  return [contextInUse(usage), model].filter(Boolean).join(" · ");
}

export function agentRow(agent: Agent): Row<"agents"> {
  return {
    shepherd_last: value(latestWord(agent)),
    shepherd_task: value(task(agent)),
    shepherd_context: value(context(agent)),
  };
}

export function workspaceRow(agents: Agent[]): Row<"spaces"> {
  const byStatus = Map.groupBy(agents, (agent) => agent.agentStatus);
  const counts = BY_URGENCY.filter((it) => byStatus.has(it)).map((it) => `${byStatus.get(it)?.length} ${it}`);
  return { shepherd_sum: value(counts.join(" · ")) };
}
