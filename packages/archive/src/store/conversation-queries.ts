import { resolve } from "node:path";
import { attempt } from "@shepherd/base/attempt";
import { realPath } from "@shepherd/system/files";
import { and, desc, eq, getTableColumns, gte, isNotNull, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import { conversations } from "./index-schema.ts";
import type { Database } from "./open-database.ts";
import { param } from "./statements.ts";

const { id, kind, sessionId, parentSessionId, parentRelation, cwd, updatedAt } = conversations;
const { checkpoint: _, ...ENTRY } = getTableColumns(conversations);

/** A conversation's row, without its reader's checkpoint. */
export type CatalogEntry = Pick<typeof conversations.$inferSelect, keyof typeof ENTRY>;

export interface ConversationFilter {
  kind?: string;
  /** An absolute path. Folders below it count too. */
  folder?: string;
  /** The earliest time of its latest message, in epoch milliseconds. */
  since?: number;
}

/** Sorts after every character that an id or a path can go on with. */
const LAST_CHARACTER = "\u{10ffff}";
const HAS_TEXT = isNull(conversations.textErasedAt);
/** Agents leave many logs in which nothing was said. */
const HAS_MESSAGES = sql`${conversations.counts} ->> 'messages' > 0`;
const IS_LISTED = and(HAS_TEXT, sql`${parentRelation} is not 'subagent'`, HAS_MESSAGES);
const LATEST_FIRST = [desc(updatedAt), desc(id)];

/** A folder's paths, with no final slash. Agents log a path with its links resolved, or not. */
export function spellingsOf(folder: string): string[] {
  const paths = [folder, attempt(() => realPath(folder)) ?? folder];
  return [...new Set(paths.map((path) => resolve(path).replace(/\/$/, "")))];
}

/** The condition that a conversation began in this folder or below it. */
export function inFolder(folder: string): SQL | undefined {
  return or(
    ...spellingsOf(folder).flatMap((path) => [
      eq(cwd, path),
      and(gte(cwd, `${path}/`), lt(cwd, `${path}/${LAST_CHARACTER}`)),
    ]),
  );
}

function fits(filter: ConversationFilter): SQL | undefined {
  return and(
    filter.kind === undefined ? undefined : eq(kind, filter.kind),
    filter.folder === undefined ? undefined : inFolder(filter.folder),
    filter.since === undefined ? undefined : gte(updatedAt, filter.since),
  );
}

/** Lists and looks up the conversations that have text. */
export class ConversationQueries {
  readonly #db: Database;
  readonly #byId;
  readonly #bySession;
  readonly #byPrefix;
  readonly #children;

  constructor(db: Database) {
    const where = (...conditions: (SQL | undefined)[]) =>
      db
        .select(ENTRY)
        .from(conversations)
        .where(and(HAS_TEXT, ...conditions));
    this.#db = db;
    this.#byId = where(eq(id, param("id"))).prepare();
    this.#bySession = where(eq(sessionId, param("sessionId")))
      .orderBy(...LATEST_FIRST)
      .prepare();
    this.#byPrefix = where(HAS_MESSAGES, gte(sessionId, param("from")), lt(sessionId, param("to")))
      .orderBy(sessionId)
      .limit(param("limit"))
      .prepare();
    this.#children = where(eq(parentSessionId, param("sessionId")), eq(kind, param("kind"))).prepare();
  }

  get(id: string): CatalogEntry | undefined {
    return this.#byId.get({ id });
  }

  /** Whether this conversation has lost its text, and is still counted in reports of usage. */
  hasOnlyUsage(conversationId: string): boolean {
    const isErased = and(eq(id, conversationId), isNotNull(conversations.textErasedAt));
    return this.#db.select({ id }).from(conversations).where(isErased).get() !== undefined;
  }

  /** Latest first, without subagents and conversations in which nothing was said. */
  list(filter: ConversationFilter, limit: number, before?: Pick<CatalogEntry, "id" | "updatedAt">): CatalogEntry[] {
    const isEarlier = before && sql`(${updatedAt}, ${id}) < (${before.updatedAt ?? 0}, ${before.id})`;
    return this.#db
      .select(ENTRY)
      .from(conversations)
      .where(and(IS_LISTED, fits(filter), isEarlier))
      .orderBy(...LATEST_FIRST)
      .limit(limit)
      .all();
  }

  /** The ids of up to `limit` (-1 for all) that fit, subagents included. With `among`, only of those. */
  ids(filter: ConversationFilter, limit: number, among?: string[]): string[] {
    const rows = this.#db.select({ id }).from(conversations);
    return rows
      .where(
        and(HAS_TEXT, fits(filter), among && sql`${id} in (select value from json_each(${JSON.stringify(among)}))`),
      )
      .orderBy(...LATEST_FIRST)
      .limit(limit)
      .all()
      .map((row) => row.id);
  }

  /** Latest first. There are several where a log has been copied, or its agent has moved on to a new format. */
  withSessionId(sessionId: string): CatalogEntry[] {
    return this.#bySession.all({ sessionId });
  }

  /** Up to `limit` conversations whose agent's own id begins with `prefix`. */
  withPrefix(prefix: string, limit: number): CatalogEntry[] {
    return this.#byPrefix.all({ from: prefix, to: prefix + LAST_CHARACTER, limit });
  }

  /** The conversation that a subagent or a fork was started from. Of several copies, it is the nearest on disk. */
  parentOf(child: CatalogEntry): CatalogEntry | undefined {
    if (child.parentSessionId === null) return undefined;
    const copies = this.withSessionId(child.parentSessionId).filter(
      (row) => row.kind === child.kind && row.id !== child.id,
    );
    const nearness = (row: CatalogEntry) => sharedFolders(row.location.path, child.location.path);
    return copies.toSorted((one, other) => nearness(other) - nearness(one))[0];
  }

  /** Its own subagents, without theirs. */
  subagentsOf(parent: CatalogEntry): CatalogEntry[] {
    return this.#children
      .all({ sessionId: parent.sessionId, kind: parent.kind })
      .filter((child) => child.parentRelation === "subagent" && this.parentOf(child)?.id === parent.id);
  }
}

/** How many leading folders two paths have in common. */
function sharedFolders(one: string, other: string): number {
  const [folders, others] = [one.split("/").slice(0, -1), other.split("/")];
  const first = folders.findIndex((name, depth) => name !== others[depth]);
  return first < 0 ? folders.length : first;
}
