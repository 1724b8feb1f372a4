// Which of OpenCode's tables a database has. An upgrade copies each session into new tables and leaves the old ones.
import type Database from "better-sqlite3";

/** Where one major version of OpenCode keeps its sessions. */
export interface Layout {
  major: 1 | 2;
  messages: string;
  /** The column by which a session's messages are sorted. */
  order: string;
  parts: string;
  partOrder: string;
}

interface SessionsTable {
  name: string;
  /** Undefined where Shepherd does not know this table or its columns. */
  layout: Layout | undefined;
  /** SQL for when a session was last written. A table that does not say counts as the latest. */
  updatedAt: string;
}

export interface Tables {
  /** Oldest version first. */
  sessions: SessionsTable[];
  names: Set<string>;
  /** It holds something other than an empty schema, and may hold sessions that cannot be read. */
  hasUnknownShape: boolean;
}

const SESSION_TABLE = /^session(_v\d+)?$/;
const SESSION_COLUMNS = "id parent_id directory title version revert time_created time_updated";
const MESSAGE_COLUMNS = "id session_id time_created time_updated data";

const KNOWN: Record<string, { layout: Layout; columns: Record<string, string> }> = {
  session: {
    layout: { major: 1, messages: "message", order: "time_created", parts: "part", partOrder: "id" },
    columns: { session: SESSION_COLUMNS, message: MESSAGE_COLUMNS, part: "id message_id time_updated data" },
  },
  session_v2: {
    layout: { major: 2, messages: "session_message", order: "seq", parts: "session_part", partOrder: "ordinal" },
    columns: { session_v2: SESSION_COLUMNS, session_message: `${MESSAGE_COLUMNS} seq type` },
  },
};

const read = new WeakMap<Database.Database, { version: unknown; tables: Tables }>();

/** Costs one pragma while the schema stays the same. */
export function tablesOf(database: Database.Database): Tables {
  const version = database.pragma("schema_version", { simple: true });
  const known = read.get(database);
  if (known && known.version === version) return known.tables;
  const tables = readTables(database);
  read.set(database, { version, tables });
  return tables;
}

function readTables(database: Database.Database): Tables {
  const list = (sql: string, ...values: string[]) =>
    database
      .prepare<string[], string>(sql)
      .pluck()
      .all(...values);
  const names = list("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name");
  const has = (table: string, columns: string) => {
    const present = list("SELECT name FROM pragma_table_info(?)", table);
    return columns.split(" ").every((column) => present.includes(column));
  };
  const sessions = names
    .filter((name) => SESSION_TABLE.test(name) && has(name, "id"))
    .map((name) => {
      const known = KNOWN[name];
      const isReadable = known && Object.entries(known.columns).every(([table, columns]) => has(table, columns));
      return {
        name,
        layout: isReadable ? known.layout : undefined,
        updatedAt: has(name, "time_updated") ? "time_updated" : `${Number.MAX_SAFE_INTEGER}`,
      };
    });
  // OpenCode makes its table of migrations a moment before the others.
  const isEmpty = names.every((name) => name.includes("migration"));
  const hasUnknownShape = sessions.length > 0 ? sessions.some(({ layout }) => !layout) : !isEmpty;
  return { sessions, names: new Set(names), hasUnknownShape };
}

/**
 * Both versions can go on with their own copy of a session, so the one that was written last is the conversation.
 * Of equal copies the first wins, which is the original.
 */
export function latestCopy<Copy extends { updatedAt: number }>(copies: Copy[]): Copy | undefined {
  return copies.toSorted((a, b) => b.updatedAt - a.updatedAt)[0];
}

/** The latest copy of each session. */
export function latestCopies<Copy extends { id: string; updatedAt: number }>(copies: Copy[]): Copy[] {
  return [...Map.groupBy(copies, ({ id }) => id).values()].flatMap((same) => latestCopy(same) ?? []);
}
