import { getModels } from "@mariozechner/pi-ai";
import { expect, test } from "vitest";
import { gradeOf } from "../src/findings.ts";
import { complementOf } from "../src/models.ts";
import { readAnswer } from "../src/reviewer.ts";

test.each([
  ['{"findings":[]}', "passed"],
  ['The `{}` is fine.\n```json\n{\n "findings": []\n}\n```', "passed"],
  ['{"findings":[{"severity":"warning","file":null,"line":"3-4","message":"Slow"}]}', "concerns"],
  ['{"findings":[{"severity":"warning","message":"Slow"},{"severity":"Error","message":"Wrong"}]}', "blockers"],
  ['{"summary":"Uses {} and \\"findings\\": well","meta":{"a":1},"findings":[]}', "passed"],
  ['{"review":{"findings":[]}}\nThe `if (x) { y }` is fine.', "passed"],
  ['It is not {"findings":[]} but {"ok":false,"findings":[{"severity":"error","message":"A } too many"}]}', "blockers"],
  ['Not {"findings":[]} but {"findings":[{"severity":"error",}]}', "incomplete"],
  ["Looks good to me!", "incomplete"],
  ['{"findings":[{"severity":"error","mess', "incomplete"],
  ["", "incomplete"],
])("the answer %j is %s", (answer, verdict) => {
  expect(gradeOf(readAnswer(answer))).toBe(verdict);
});

test("the suggestion, from Pi's own catalogue, is a strong model of another family", () => {
  const [anthropic, openai] = [getModels("anthropic"), getModels("openai")];
  const sonnet = anthropic.find(({ id }) => id === "claude-sonnet-4-5");
  const gpt = openai.find(({ id }) => id === "gpt-5");
  expect(complementOf(sonnet, [...anthropic, ...openai]).id).toBe("gpt-5.5");
  expect(complementOf(gpt, [...anthropic, ...openai]).id).toBe("claude-opus-4-7");
  expect(complementOf(sonnet, anthropic).id).toBe("claude-opus-4-7");
  expect(
    complementOf(sonnet, [sonnet, { ...sonnet, provider: "openrouter", id: `anthropic/${sonnet.id}` }]),
  ).toBeUndefined();
});
