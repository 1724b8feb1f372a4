// Reads back what agents did: their edits and their turns. A conversation is named by its number.
import type { Ending } from "@shepherd/agents/model";
import type { Database } from "./open-database.ts";
import type { ReadCache, StoredEdit } from "./read-cache.ts";
import { baseOf, ID_SPAN } from "./row-ids.ts";
import { rangeOf } from "./statements.ts";

export interface StoredTurn {
  /** Its own messages have this `seq` or a higher one. */
  from: number;
  at: number;
  ending: Ending | null;
  /** The prompt that began it, if one did, and those that steered it. */
  prompts: number[];
}

type Range = ReturnType<typeof rangeOf>;
type TurnRow = { seq: number; at: number; ending: string | null; isLive: number };

const EDITS = `select after_id / ${ID_SPAN} as conversation, after_id % ${ID_SPAN} as after, at, call_id as callId, path,
  added, removed, inherited from file_edits as edit`;
/** A fork may date its copy of an old edit afresh. */
const IS_NO_OLD_COPY = `not (inherited and exists (
  select 1 from file_edits where path = edit.path and at < @since and call_id = edit.call_id))`;

export class WorkQueries {
  readonly #statements;
  readonly #cache: ReadCache;

  constructor({ $client: sqlite }: Database, cache: ReadCache) {
    this.#cache = cache;
    this.#statements = {
      // The plus keeps SQLite from going through the recent edits of every conversation instead.
      editsIn: sqlite.prepare<Range & { since: number }, StoredEdit>(
        `${EDITS} where after_id >= @from and after_id < @to and +at >= @since and ${IS_NO_OLD_COPY}`,
      ),
      editsOf: sqlite.prepare<{ path: string; since: number }, StoredEdit>(
        `${EDITS} where path = @path and at >= @since and ${IS_NO_OLD_COPY}`,
      ),
      report: sqlite
        .prepare<[from: number, to: number, from: number, at: number], number>(
          `select id % ${ID_SPAN} from messages where id >= ? and id < ? and (id > ? or at >= ?) order by id limit 1`,
        )
        .pluck(),
      turns: sqlite.prepare<Range, TurnRow>(
        `select coalesce(prompt, after_id % ${ID_SPAN} + 1) as seq, turns.at, ending, coalesce(live, 1) as isLive
        from turns left join messages on id = after_id
        where after_id >= @from and after_id < @to order by after_id desc, turns.at desc`,
      ),
      prompts: sqlite
        .prepare<Range, number>(
          `select id % ${ID_SPAN} from messages where id >= @from and id < @to and role = 'user' and live order by id`,
        )
        .pluck(),
    };
  }

  /** The edits of one conversation from a time on, those of abandoned branches included. */
  editsIn(conversation: number, since: number): readonly StoredEdit[] {
    const { editsByConversation } = this.#cache;
    const read = () => this.#statements.editsIn.all({ ...rangeOf(conversation), since });
    if (since === 0) return editsByConversation.getOrLoad(conversation, read);
    const recent = since > 0 ? editsByConversation.get(conversation)?.filter(({ at }) => at >= since) : undefined;
    // Only the edits of other conversations tell whether a copy is of an old one.
    return recent?.every(({ inherited }) => !inherited) ? recent : read();
  }

  /** The edits of one file from a time on, in every conversation. */
  editsOf(path: string, since: number): readonly StoredEdit[] {
    const read = () => this.#statements.editsOf.all({ path, since });
    return since === 0 ? this.#cache.editsByPath.getOrLoad(path, read) : read();
  }

  /** The `seq` of the result that reports an edit. An agent may log the edit a moment before that result. */
  reportOf({ conversation, after, at }: StoredEdit): number {
    const from = baseOf(conversation) + after;
    return this.#statements.report.get(from, baseOf(conversation + 1), from, at) ?? after;
  }

  /** The live branch's turns that were open at this time or began later, oldest first. */
  turnsSince(conversation: number, since: number): StoredTurn[] {
    const turns: StoredTurn[] = [];
    for (const { seq, at, ending: json, isLive } of this.#statements.turns.iterate(rangeOf(conversation))) {
      const ending: Ending | null = json === null ? null : JSON.parse(json);
      // The latest turn is kept whenever it ended, since its subagents may have held it open.
      if (turns.length > 0 && (ending?.at ?? at) < since) break;
      if (isLive) turns.push({ from: seq, at, ending, prompts: [] });
    }
    turns.reverse();
    let index = 0;
    for (const seq of turns[0] ? this.#statements.prompts.all(rangeOf(conversation, turns[0].from)) : []) {
      while ((turns[index + 1]?.from ?? Number.POSITIVE_INFINITY) <= seq) index++;
      turns[index]?.prompts.push(seq);
    }
    return turns;
  }
}
