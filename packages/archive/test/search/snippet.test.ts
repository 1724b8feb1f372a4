import { describe, expect, test } from "vitest";
import { fold } from "../../src/search/fold.ts";
import { snippetOf } from "../../src/search/snippet.ts";

describe("snippets", () => {
  test.each([
    ["call refactorParser now", "PARSER", ["Parser"]],
    ["Die Straße und die STRASSE", "strasse", ["Straße", "STRASSE"]],
    ["ΟΔΥΣΣΕΥΣ", "ευς", ["ΕΥΣ"]],
    ["İstanbul ve ısı", "istanbul", ["İstanbul"]],
    ["ﬁrst cafe\u0301 then CAFÉ", "café", ["cafe\u0301", "CAFÉ"]],
    ["ﾃﾞｰﾀとデータ", "データ", ["ﾃﾞｰﾀ", "データ"]],
    ["🎉 ＡＰＩ 設定", "api", ["ＡＰＩ"]],
  ])("in %s, %s is marked as it was written", (text, query, marked) => {
    const { snippet, highlights } = snippetOf(text, fold(query));
    expect(highlights.map(([start, end]) => snippet.slice(start, end))).toEqual(marked);
  });

  test("a long text is cut around its first match, between characters", () => {
    const { snippet, highlights } = snippetOf(`${"🎉".repeat(500)}.needle.${"🎉".repeat(500)}needle`, "NEEDLE");
    expect(snippet).toMatch(/^…(🎉){20}\.needle\.(🎉){59}…$/u);
    expect(highlights).toEqual([[42, 48]]);
  });
});
