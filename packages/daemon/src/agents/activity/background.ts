// An agent's running work: what its own log says it started, joined with what its subagents' logs say they are doing.
import type { BackgroundTask, Delegation, LogSummary } from "@shepherd/agents";
import type { ConversationView } from "@shepherd/archive/archive";
import type { BackgroundWork } from "@shepherd/protocol";
import { shortText } from "../view.ts";

/** A subagent that nothing waits for, and that has been silent for this long, has died with its process. */
const SILENCE_MS = 30 * 60_000;
const TEXT_CHARS = 2000;

/** What is kept in memory of a subagent's conversation. Its texts are not masked. */
export interface Subagent {
  conversationId: string;
  sessionId: string | null;
  /** The start of its latest prompt, and when that came. */
  prompt: string;
  promptAt: number;
  activity: string | null;
  updatedAt: number;
  /** Null while it works. */
  endedAt: number | null;
}

export function subagentOf(log: ConversationView): Subagent {
  const { summary } = log;
  const [prompt, last] = [log.latest("user"), log.entry(log.tip)];
  const lastDone = last?.role === "assistant" ? last.text : last?.toolName && `${last.toolName}: ${last.input ?? ""}`;
  const ending = summary?.ending?.inherited ? null : summary?.ending;
  return {
    conversationId: log.id,
    sessionId: summary?.sessionId ?? null,
    prompt: prompt?.text.slice(0, TEXT_CHARS) ?? "",
    promptAt: prompt?.at ?? 0,
    activity: summary?.activity ?? (lastDone?.slice(0, TEXT_CHARS) || null),
    updatedAt: log.latestEntryAt,
    endedAt: ending?.at ?? null,
  };
}

function workOf(kind: BackgroundTask["kind"], description: string, subagent?: Subagent): BackgroundWork {
  return {
    kind,
    description: shortText(description) ?? "",
    conversationId: subagent?.conversationId ?? null,
    activity: shortText(subagent?.activity),
    updatedAt: subagent?.updatedAt ? new Date(subagent.updatedAt).toISOString() : null,
  };
}

/** Nothing for a subagent that has finished, or whose call still waits for approval. */
function delegatedWork({ sessionId, description, prompt, at }: Delegation, subagents: Subagent[], now: number) {
  if (sessionId) {
    const own = subagents.find((subagent) => subagent.sessionId === sessionId);
    const isOver = (own?.endedAt ?? 0) >= at || now - Math.max(own?.updatedAt ?? 0, at) > SILENCE_MS;
    return isOver ? [] : [workOf("subagent", description, own)];
  }
  const alike = subagents.filter((subagent) => prompt && subagent.promptAt >= at && subagent.prompt.includes(prompt));
  return alike.length === 0 ? [] : [workOf("subagent", description, alike.length === 1 ? alike[0] : undefined)];
}

/** `startedAt` is when the agent's process began. The commands of an earlier one ended with it, unlogged. */
export function backgroundOf(
  summary: LogSummary,
  subagents: Subagent[],
  startedAt: number,
  now: number,
): BackgroundWork[] {
  const logOf = ({ kind, id }: BackgroundTask) =>
    subagents.find(({ sessionId }) => kind === "subagent" && sessionId === id);
  const work = [
    ...summary.background
      .filter(({ kind, at = now }) => kind !== "shell" || at >= startedAt)
      .map((task) => workOf(task.kind, task.description, logOf(task))),
    ...(summary.delegations ?? []).flatMap((delegation) => delegatedWork(delegation, subagents, now)),
  ];
  // A task with no log of its own is a group of subagents, such as a workflow. The parent's log does not name them.
  const hasGroup = summary.background.some((task) => task.kind === "subagent" && !task.path && !logOf(task));
  const members = subagents.filter(
    ({ conversationId, endedAt, updatedAt }) =>
      hasGroup &&
      endedAt === null &&
      now - updatedAt < SILENCE_MS &&
      !work.some((other) => other.conversationId === conversationId),
  );
  const membersWork = members.map((member) => workOf("subagent", member.prompt, member));
  // A group of one is described by that one's task, and is shown once.
  const isRepeated = ({ conversationId, description }: BackgroundWork) =>
    !conversationId && membersWork.some((member) => member.description === description);
  return [...work.filter((task) => !isRepeated(task)), ...membersWork];
}
