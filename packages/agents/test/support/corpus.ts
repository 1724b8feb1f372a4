import { cpSync, existsSync, globSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import Sqlite from "better-sqlite3";
import { expect } from "vitest";
import { KINDS } from "../../src/kinds.ts";

const SHARED = resolve(import.meta.dirname, "../../../../../shared");

/** Copies a recorded home, since opening a database writes beside it, and builds each database that was saved as SQL. */
function copyHome(from, to) {
  cpSync(from, to, { recursive: true });
  for (const dump of globSync(".*/**/*.db.sql", { cwd: from })) {
    new Sqlite(join(to, dump.replace(/\.sql$/, ""))).exec(readFileSync(join(to, dump), "utf8")).close();
  }
}

/** The cases of one corpus, or none where it is missing. */
function casesOf(corpus, parent = SHARED) {
  const root = join(parent, corpus);
  const kinds = existsSync(root) ? readdirSync(root).filter((name) => !name.includes(".")) : [];
  return kinds.flatMap((kind) =>
    readdirSync(join(root, kind)).map((name) => {
      const expected = JSON.parse(readFileSync(join(root, kind, name, "expected.json"), "utf8"));
      return {
        name: `${corpus}/${kind}/${name}`,
        kind,
        sessions: [expected, ...(expected.others ?? [])],
        copyTo: (home) => copyHome(join(root, kind, name, "home"), home),
      };
    }),
  );
}

/** What `npm run record` wrote, which every clone has. */
export const RECORDED = casesOf("recorded", join(import.meta.dirname, "../fixtures"));
const MORE_AGENTS = casesOf("corpus-more-agents");
export const CORPUS = [
  ...RECORDED,
  ...casesOf("corpus"),
  ...casesOf("corpus-field"),
  ...MORE_AGENTS.filter(({ kind }) => KINDS.includes(kind)),
];
/** Logs of agents that Shepherd does not read. */
export const OTHER_AGENTS = MORE_AGENTS.filter(({ kind }) => !KINDS.includes(kind));

/** `history` is a reader's summary, or an agent's history. */
export function expectState({ turn, title, usage }, session) {
  if (session.state) expect({ turn, title, totalTokens: usage?.totalTokens }).toMatchObject(session.state);
}

export function expectReading(messages, session) {
  const said = messages.filter((message) => message.role !== "notice");
  const actual = said.map(({ role, text, toolName, compact }) =>
    role === "tool_result"
      ? { role, toolName, isError: compact.isError, text: compact.text }
      : { role, text: text.trim() },
  );
  const expected = session.messages.map(({ role, text, toolName, isError, contains }) =>
    role === "tool_result"
      ? { role, toolName, isError, text: expect.stringContaining(contains) }
      : { role, text: text.trim() },
  );
  expect(actual).toEqual(expected);
  for (const text of session.absent ?? []) for (const message of said) expect(message.text).not.toContain(text);
}
