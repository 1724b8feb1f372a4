import { plainText } from "@shepherd/base/text";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { exactFileOf, isOwnPaste, matchPrompt, pasteOf } from "../../src/shared/launch/paste.ts";

test("any text is pasted so that no editor acts on it, and arrives whole or by its file", async () => {
  const unit = fc.constantFrom(..."/!#@$\\-\"' \n\ta日😀\r\0", "\u001b[201~", "exit");
  const file = "/runs/r/prompt-1.md";
  await checkProperty(
    fc.property(fc.string({ unit }), fc.boolean(), (text, keepsTabs) => {
      fc.pre(plainText(text).trim() !== "");
      const pasted = pasteOf(text, { keepsTabs }, file);
      expect(plainText(pasted)).toBe(pasted);
      expect(pasted).not.toMatch(/^[\s/!#]|\\$|\s@\S*$|^exit$/);
      if (!keepsTabs) expect(pasted).not.toContain("\t");
      expect(pasted.includes(text.trimEnd()) || exactFileOf(pasted)?.file === file).toBe(true);
      expect(matchPrompt(pasted.trim(), text, file)).toBe("whole");
      expect(matchPrompt(pasteOf(text, { keepsTabs }, file, "Be brief.\n\nBe kind."), text, file)).toBe("whole");
      expect(matchPrompt(`half typed${pasted}`, text, file)).not.toBe("whole");
    }),
    500,
    { examples: [["\\\n\n/", false]] },
  );
});

test("a huge text is handed over by its file alone", () => {
  expect(
    pasteOf("word ".repeat(400_000), { keepsTabs: true, attachesFiles: true }, "/r/prompt-1.md").length,
  ).toBeLessThan(200);
});

test("only the whole of our own paste counts as ours", () => {
  const long = Array.from({ length: 40 }, (_, line) => `Line ${line}`).join("\n");
  const ours = [long, long.split("\n").slice(-8).join("\n  "), "[Pasted text #3 +39 lines]", "[paste #1 +40 lines]"];
  const theirs = ["Line", "Line 39", "[Pasted text #4 +7 lines]", "[Pasted text #4]", `${ours[2]} and more`];
  expect([...ours, ...theirs].filter((draft) => isOwnPaste(draft, long))).toEqual(ours);
});

test.each([
  ["Go on", "whole"],
  ["[search mode]\n\nGo on", "whole"],
  ["half typedGo on", "joined"],
  ["half typed\nGo on", "joined"],
  ["Go on, and push", "joined"],
  ["Stop", undefined],
])("a logged %j matches its prompt as %s", (logged, match) => {
  expect(matchPrompt(logged, "Go on", "/runs/r/prompt-1.md")).toBe(match);
});
