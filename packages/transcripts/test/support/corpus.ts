import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";

const ROOT = resolve(import.meta.dirname, "../../../../../shared/corpus");

/** Every recorded case, or none where the recordings are not beside the checkout. */
export const CORPUS = (existsSync(ROOT) ? ["claude", "codex", "gemini", "opencode", "pi"] : []).flatMap((kind) =>
  readdirSync(join(ROOT, kind)).map((name) => {
    const expected = JSON.parse(readFileSync(join(ROOT, kind, name, "expected.json"), "utf8"));
    return {
      name: `${kind}/${name}`,
      kind,
      sessions: [expected, ...(expected.others ?? [])],
      /** Copies the recorded HOME, since opening a database writes beside it. */
      copyTo: (home) => cpSync(join(ROOT, kind, name, "home"), home, { recursive: true }),
    };
  }),
);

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
