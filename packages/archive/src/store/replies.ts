import type { ReplyRecord } from "@shepherd/agents/model";
import { and, between, eq, sql } from "drizzle-orm";
import { replies, usageTotals } from "./index-schema.ts";
import type { Database } from "./open-database.ts";
import { baseOf, ID_SPAN } from "./row-ids.ts";
import { param, prepareReplace, rangeOf } from "./statements.ts";

/** Every time zone's midnight is the start of a quarter of an hour, so a total always lies within one day. */
export const PERIOD_MS = 15 * 60_000;
/** The period of the one total that stands for a conversation of format 1, which stored no replies. */
const WHOLE_CONVERSATION = -1;

/** Like replies of one period, or a single reply. */
export type Total = typeof usageTotals.$inferSelect;

const PROMPT = "input_tokens + cache_read_tokens + cache_write_tokens";
const SUMS = ["input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens", "cache_write_1h_tokens"];
const BOUNDS = { at: "at", id: "after_id", prompt: PROMPT };
/** The key of the total that a reply belongs to. A log states a cost of 0 when its agent knows no price. */
const KEY = {
  conversation: `after_id / ${ID_SPAN}`,
  period: `at / ${PERIOD_MS}`,
  provider: "coalesce(provider, '')",
  model: "coalesce(model, '')",
  tier: "coalesce(tier, '')",
  is_copy: "is_copy",
  inherited: "inherited",
  relayed: "relayed",
  has_cost: "coalesce(cost_usd, 0) > 0",
};

/** Adds a run of replies to their totals or, with a sign of -1, takes them out. Bounds only ever widen, which does no harm. */
function tallySql(): string {
  const sums = {
    replies: "1",
    cost_usd: "coalesce(cost_usd, 0)",
    ...Object.fromEntries(SUMS.map((sum) => [sum, sum])),
  };
  const columns = [
    ...Object.entries(sums).map(([name, value]) => [name, `:sign * total(${value})`, `${name} + excluded.${name}`]),
    ...Object.entries(BOUNDS).flatMap(([name, value]) =>
      ["min", "max"].map((end) => [
        `${end}_${name}`,
        `${end}(${value})`,
        `${end}(${end}_${name}, excluded.${end}_${name})`,
      ]),
    ),
  ];
  return `insert into usage_totals (${Object.keys(KEY)}, ${columns.map(([name]) => name)})
    select ${Object.values(KEY)}, ${columns.map(([, value]) => value)} from replies
    where rowid between :first and :last group by ${Object.values(KEY)}
    on conflict do update set ${columns.map(([name, , merged]) => `${name} = ${merged}`)}`;
}

/**
 * Of the logs that hold a reply, it counts in the one that neither relays nor inherited it, that has the whole of it and had it
 * first. Some agents copy a past without a mark, and then the log that ends first is taken for the original.
 */
const bestOf = (condition: string) => `select replies.rowid from replies
  left join conversations on number = after_id / ${ID_SPAN} where ${condition}
  order by relayed, inherited, output_tokens desc, at, is_complete desc, updated_at, number limit 1`;

function prepareAll(db: Database) {
  const client = db.$client;
  const range = "after_id >= :from and after_id < :to";
  const find = <Parameters extends object>(query: string) => client.prepare<[Parameters], number>(query).pluck();
  type Range = ReturnType<typeof rangeOf>;
  return {
    put: prepareReplace(db, replies),
    tally: client.prepare<{ first: number; last: number; sign: 1 | -1 }>(tallySql()),
    dropEmptyTotal: client.prepare<[number]>(
      `delete from usage_totals where replies = 0 and (conversation, period) =
        (select ${KEY.conversation}, ${KEY.period} from replies where rowid = ?)`,
    ),
    dropPeriod: client.prepare<[number, number]>("delete from usage_totals where conversation = ? and period = ?"),
    delete: client.prepare<[number]>("delete from replies where rowid = ?"),
    mark: client
      .prepare<[number, number], number>(`update replies set is_copy = ? where rowid = ? returning ${KEY.conversation}`)
      .pluck(),
    counted: client.prepare<[string], number>("select rowid from replies where key = ? and is_copy = 0").pluck(),
    own: find<Range & { key: string }>(`select rowid from replies where key = :key and is_copy in (0, 1) and ${range}`),
    better: find<{ one: number; other: number }>(bestOf("replies.rowid in (:one, :other)")),
    best: find<{ key: string }>(bestOf("key = :key")),
    within: client.prepare<Range, { row: number; key: string }>(`select rowid as row, key from replies where ${range}`),
    unmarkedCopies: client.prepare<Range, { row: number; key: string }>(
      `select rowid as row, key from replies where ${range} and is_copy and not inherited and not relayed`,
    ),
    totals: db
      .select()
      .from(usageTotals)
      .where(eq(usageTotals.conversation, param("conversation")))
      .prepare(),
    parts: db
      .select()
      .from(replies)
      .where(
        and(
          between(replies.afterId, param("minId"), param("maxId")),
          sql`(${sql.raw(Object.values(KEY).slice(1).join())}) = (${param("period")}, ${param("provider")},
            ${param("model")}, ${param("tier")}, ${param("isCopy")}, ${param("inherited")}, ${param("relayed")}, ${param("hasCost")})`,
        ),
      )
      .prepare(),
  };
}

/**
 * Each reply's usage, and its totals for each quarter of an hour, which are kept in step. A reply that several logs hold
 * is stored for each of them, and all but one of those rows are marked as copies.
 */
export class Replies {
  /** The conversations whose totals may have changed. Whoever keeps a copy of the totals empties it. */
  readonly changed = new Set<number>();
  readonly #statements: ReturnType<typeof prepareAll>;

  constructor(db: Database) {
    this.#statements = prepareAll(db);
  }

  /** Stores replies, each in place of any with the same key that the conversation already has. */
  put(conversation: number, byKey: ReadonlyMap<string, ReplyRecord>): void {
    if (byKey.size === 0) return;
    const statements = this.#statements;
    statements.dropPeriod.run(conversation, WHOLE_CONVERSATION);
    const countedElsewhere = new Set<string>();
    for (const key of byKey.keys()) {
      const counted = statements.counted.get(key);
      const earlier = counted && statements.own.get({ key, ...rangeOf(conversation) });
      if (earlier) this.#remove(earlier);
      if (counted !== earlier) countedElsewhere.add(key);
    }

    // With nothing deleted in between, the new rows get consecutive rowids, and one statement can tally them all.
    const copies = new Map<number, string>();
    let last = 0;
    for (const [key, reply] of byKey) {
      const isCopy = countedElsewhere.has(key);
      last = statements.put({ afterId: baseOf(conversation) + reply.after, isCopy, ...reply });
      if (isCopy) copies.set(last, key);
    }
    statements.tally.run({ first: last - byKey.size + 1, last, sign: 1 });
    for (const [row, key] of copies) this.#countBetter(row, key);
  }

  /** Call this once a log has been read to its end, when it is known which of two logs ends first. */
  reconsiderCopies(conversation: number): void {
    for (const { row, key } of this.#statements.unmarkedCopies.all(rangeOf(conversation))) this.#countBetter(row, key);
  }

  /** Deletes the replies after the messages from `first` to `last`. Those that another log holds then count there. */
  delete(conversation: number, first?: number, last?: number): void {
    const statements = this.#statements;
    for (const { row, key } of statements.within.all(rangeOf(conversation, first, last))) {
      this.#remove(row);
      const heir = statements.counted.get(key) ? undefined : statements.best.get({ key });
      if (heir) this.#mark(heir, false);
    }
    if (last === undefined) statements.dropPeriod.run(conversation, WHOLE_CONVERSATION);
    this.changed.add(conversation);
  }

  totals(conversation: number): Total[] {
    return this.#statements.totals.all({ conversation });
  }

  /** The replies that make up a total, each as a total of its own. */
  partsOf(total: Total): Total[] {
    const flags = {
      isCopy: +total.isCopy,
      inherited: +total.inherited,
      relayed: +total.relayed,
      hasCost: +total.hasCost,
    };
    return this.#statements.parts.all({ ...total, ...flags }).map((reply) => {
      const { afterId, at, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, cacheWrite1hTokens } = reply;
      const prompt = inputTokens + cacheReadTokens + cacheWriteTokens;
      const tokens = { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, cacheWrite1hTokens };
      const bounds = { minAt: at, maxAt: at, minId: afterId, maxId: afterId, minPrompt: prompt, maxPrompt: prompt };
      return { ...total, ...tokens, ...bounds, replies: 1, costUsd: reply.costUsd ?? 0 };
    });
  }

  #countBetter(copy: number, key: string): void {
    const counted = this.#statements.counted.get(key);
    if (!counted || this.#statements.better.get({ one: copy, other: counted }) === counted) return;
    this.#mark(counted, true);
    this.#mark(copy, false);
  }

  #mark(row: number, isCopy: boolean): void {
    this.#untally(row);
    this.changed.add(this.#statements.mark.get(+isCopy, row) ?? 0);
    this.#statements.tally.run({ first: row, last: row, sign: 1 });
  }

  #remove(row: number): void {
    this.#untally(row);
    this.#statements.delete.run(row);
  }

  #untally(row: number): void {
    this.#statements.tally.run({ first: row, last: row, sign: -1 });
    this.#statements.dropEmptyTotal.run(row);
  }
}
