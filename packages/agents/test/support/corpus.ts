import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";

const SHARED = resolve(import.meta.dirname, "../../../../../shared");

/** The cases of one corpus, or none where it is not beside the checkout. */
function casesOf(corpus) {
  const root = join(SHARED, corpus);
  const kinds = existsSync(root) ? readdirSync(root).filter((name) => !name.includes(".")) : [];
  return kinds.flatMap((kind) =>
    readdirSync(join(root, kind)).map((name) => {
      const expected = JSON.parse(readFileSync(join(root, kind, name, "expected.json"), "utf8"));
      return {
        name: `${corpus}/${kind}/${name}`,
        kind,
        sessions: [expected, ...(expected.others ?? [])],
        /** Copies the recorded HOME, since opening a database writes beside it. */
        copyTo: (home) => cpSync(join(root, kind, name, "home"), home, { recursive: true }),
      };
    }),
  );
}

export const CORPUS = [...casesOf("corpus"), ...casesOf("corpus-field")];
/** Logs of agents that Shepherd does not read. */
export const OTHER_AGENTS = casesOf("corpus-more-agents");

/** `history` is a reader's summary, or an agent's history. */
export function expectState({ turn, title, usage }, session) {
  expect({ turn, title, totalTokens: usage?.totalTokens }).toMatchObject(session.state ?? {});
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
