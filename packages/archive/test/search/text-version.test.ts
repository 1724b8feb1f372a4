// `search.db` is rebuilt only when `TEXT_VERSION` changes. These tests fail when it may have to.
import { hash } from "node:crypto";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { entryOf, TEXT_VERSION } from "../../src/search/entry.ts";
import { buildSegment } from "../../src/search/segment.ts";
import { entry } from "./home.ts";

/** Never change a line here: add one for the next version. */
const TEXTS = { 3: "684a1c51cd084df2" };
/** The code that makes searchable text, with its libraries, as it was when `TEXT_VERSION` was last considered. */
const CODE = "03ef10ae9a3925f7";

const digest = (text) => hash("sha256", text).slice(0, 16);

test("sample messages have the text that this version has always given them", () => {
  const body = "Zq7".repeat(12);
  const lines = [
    "Straße İstanbul ＡＰＩ cafe\u0301 ﾃﾞｰﾀ \x1b[31mred\x1b[0m\ttab",
    `ghp_${body} lin_api_${body} -----BEGIN PRIVATE KEY-----\n${body}`,
    `DB_PASS=hunter token: ${body} password: string`,
    `postgres://app:hunter@db Authorization: Bearer ${body}`,
    "mysql -phunter; curl -u ann:hunter; --password hunter",
    "FAIL cart.test.ts",
  ];
  const rows = "a row that is fine\n".repeat(200);
  const texts = lines.flatMap((line) => [line, `${line}\n${rows}`, `${rows}${line}\n${rows}`]);
  const entries = ["user", "tool_result", "notice"].flatMap((role) =>
    texts.map((text) => entryOf(1, entry(1, text, { role, wholeInput: text })).text),
  );
  expect(digest(entries.join("\n")), "The searchable text has changed, so raise TEXT_VERSION").toBe(
    TEXTS[TEXT_VERSION],
  );
});

test("signatures are those that stored segments have", () => {
  const texts = ["A PHRASE OF COMMON WORDS", "設定 🎉", "0123456789".repeat(3000)];
  const { slices } = buildSegment(texts.map((text, seq) => ({ conversation: 1, seq, role: "user", at: 0, text })));
  expect(digest(slices), "Stored segments would now miss matches, so raise TEXT_VERSION").toBe("5b33f39d4602ee37");
});

test("the code that masks and folds text has not changed unnoticed", async () => {
  const { outputFiles } = await build({
    absWorkingDir: import.meta.dirname,
    stdin: {
      contents: `export { entryOf } from "./entry.ts";
        export { inputAsText } from "@shepherd/agents/shared/reduce/tool-input";`,
      resolveDir: join(import.meta.dirname, "../../src/search"),
    },
    bundle: true,
    // This leaves out comments, layout and unused code. Shortened names would depend on all three.
    minifyWhitespace: true,
    legalComments: "none",
    platform: "node",
    format: "esm",
    write: false,
  });
  const advice = "If any message can now have other searchable text, raise TEXT_VERSION. Then update CODE";
  expect(digest(outputFiles[0].text), advice).toBe(CODE);
});
