// What a model is given of files and of a digest.
import { planProgress } from "@shepherd/base/activity";
import { clip } from "@shepherd/base/text";
import type { ResponseOf } from "@shepherd/protocol/routes";
import { bounded, identity, unreachableOf } from "./replies.ts";

const DIGEST_TURNS = 5;
const DIGEST_FILES = 15;
const TURN_CHARS = 300;

export function filesReply({ files, more, indexing, ...rest }: ResponseOf<"files">) {
  const rows = files.map(({ path, added, removed, at, ref, agents, conversationIds, conflict }) => ({
    ...{ path, added, removed, at, ref },
    agents: agents.length > 0 ? agents.map(({ id, name, endedAt, paneId }) => (endedAt ? id : (name ?? paneId))) : null,
    conversationIds: agents.length > 0 ? null : conversationIds.slice(0, 10),
    conflict: conflict || null,
  }));
  return {
    ...bounded("files", rows, "Narrow with `path` or `since`."),
    ...unreachableOf(rest),
    more: more || null,
    indexing: indexing || null,
  };
}

export function digestReply({ since, agents, ...rest }: ResponseOf<"digest">) {
  const short = (text: string | null) => text && clip(text, TURN_CHARS);
  const rows = agents.map(({ agent, turns, earlierTurns, files, usage }) => ({
    agent: { ...identity(agent), state: agent.state, plan: planProgress(agent.history.plan) },
    earlierTurns: earlierTurns + Math.max(turns.length - DIGEST_TURNS, 0) || null,
    turns: turns.slice(-DIGEST_TURNS).map((turn) => ({ ...turn, prompt: short(turn.prompt), text: short(turn.text) })),
    files: files
      .slice(0, DIGEST_FILES)
      .map(({ path, added, removed, conflict }) => ({ path, added, removed, conflict: conflict || null })),
    moreFiles: Math.max(files.length - DIGEST_FILES, 0) || null,
    usage: usage && { totalTokens: usage.totalTokens, costUsd: usage.costUsd, costSource: usage.costSource },
  }));
  return { since, ...bounded("agents", rows, "Narrow the scope or the period."), ...unreachableOf(rest) };
}
