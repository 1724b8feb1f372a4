// One rule for each route that makes one answer of those of several machines.
import { byDigestOrder } from "@shepherd/base/activity";
import type { RequestOf, ResponseOf } from "@shepherd/protocol/routes";
import { type Machine, nameOn, splitName } from "./names.ts";
import type { RelayedCall } from "./relay-contract.ts";

export interface Answer<Name extends RelayedCall> {
  machine: Machine;
  reply: ResponseOf<Name>;
}

type Rule<Name extends RelayedCall> = (answers: Answer<Name>[], request: RequestOf<Name>) => ResponseOf<Name>;
type Figures = ResponseOf<"usage">["total"];

const descending = (one: string | null, other: string | null) =>
  Number((one ?? "") < (other ?? "")) - Number((one ?? "") > (other ?? ""));
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const isIndexing = (answers: { reply: { indexing: boolean } }[]) => answers.some(({ reply }) => reply.indexing);
const shownOn = (machine: Machine, name: string) => (machine === null ? name : nameOn(machine, name));

function addFigures(all: Figures[]): Figures {
  const total = (name: keyof Figures) => sum(all.map((figures) => Number(figures[name])));
  const sources = all.map(({ costSource }) => costSource);
  return {
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    cacheReadTokens: total("cacheReadTokens"),
    cacheWriteTokens: total("cacheWriteTokens"),
    totalTokens: total("totalTokens"),
    unpricedTokens: total("unpricedTokens"),
    costUsd: all.every(({ costUsd }) => costUsd === null) ? null : total("costUsd"),
    costSource: sources.includes("estimate") ? "estimate" : sources.includes("log") ? "log" : null,
  };
}

const usage: Rule<"usage"> = (answers, { by = "day", limit }) => {
  const all = answers.flatMap(({ machine, reply }) =>
    reply.rows.map((row) => (by === "conversation" ? { ...row, key: shownOn(machine, row.key) } : row)),
  );
  const rows = Array.from(
    Map.groupBy(all, ({ key }) => key),
    ([key, same]) => ({ ...same[0], key, ...addFigures(same) }),
  );
  rows.sort((a, b) =>
    by === "day" ? descending(a.key, b.key) : (b.costUsd ?? 0) - (a.costUsd ?? 0) || b.totalTokens - a.totalTokens,
  );
  const kept = rows.slice(0, limit);
  return {
    rows: by === "day" ? kept.reverse() : kept,
    total: addFigures(answers.map(({ reply }) => reply.total)),
    unpricedModels: [...new Set(answers.flatMap(({ reply }) => reply.unpricedModels))].sort(),
    omitted: rows.length - kept.length + sum(answers.map(({ reply }) => reply.omitted)),
    indexing: isIndexing(answers),
  };
};

/** `inbox.ts` has the inbox's. Any other route without a rule is about one agent or conversation, on one machine. */
export const MERGE_RULES: { [Name in RelayedCall]?: Rule<Name> } = {
  "agent/list"(answers, { ended, limit = 100 }) {
    const agents = answers.flatMap(({ reply }) => reply.agents);
    const hung = answers.flatMap(
      ({ machine, reply }) => reply.unresponsive?.map((name) => shownOn(machine, name)) ?? [],
    );
    if (!ended) return { agents, ...(hung.length > 0 && { unresponsive: hung }) };
    const more = agents.length > limit || answers.some(({ reply }) => reply.more);
    return { agents: agents.sort((a, b) => descending(a.endedAt, b.endedAt)).slice(0, limit), more };
  },

  search(answers, { limit = 20 }) {
    const hits = answers.flatMap(({ reply }) => reply.hits).sort((a, b) => descending(a.timestamp, b.timestamp));
    return { hits: hits.slice(0, limit), indexing: isIndexing(answers) };
  },

  "history/list"(answers, { limit = 20 }) {
    // This is each machine's own order, on which paging depends.
    const all = answers
      .flatMap(({ reply }) => reply.conversations)
      .sort((a, b) => descending(a.updatedAt, b.updatedAt) || descending(splitName(a.id).name, splitName(b.id).name));
    return {
      conversations: all.slice(0, limit),
      more: all.length > limit || answers.some(({ reply }) => reply.more),
      indexing: isIndexing(answers),
      unreadable: sum(answers.map(({ reply }) => reply.unreadable)),
    };
  },

  files(answers, { limit }) {
    const all = answers.flatMap(({ machine, reply }) => reply.files.map((file) => ({ ...file, host: machine })));
    const files = all.sort((a, b) => descending(a.at, b.at)).slice(0, limit);
    const more = files.length < all.length || answers.some(({ reply }) => reply.more);
    return { files, more, indexing: isIndexing(answers) };
  },

  digest: (answers) => ({
    since: answers[0]?.reply.since ?? "",
    agents: answers.flatMap(({ reply }) => reply.agents).sort(byDigestOrder),
  }),

  usage,
};
