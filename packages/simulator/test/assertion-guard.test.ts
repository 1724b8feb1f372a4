import { expect, test } from "vitest";

test.each([
  ["expected.text", { text: /other/ }],
  ["expected.list.0.usage", { list: [{ usage: {} }] }],
  ["expected", {}],
])("toMatchObject refuses %s, which would match anything", async (path, expected) => {
  const actual = { text: "words", list: [{ usage: { tokens: 1 } }] };
  expect(() => expect(actual).toMatchObject(expected)).toThrow(`${path} is a RegExp or an empty object`);
  await expect(expect(Promise.resolve(actual)).resolves.toMatchObject(expected)).rejects.toThrow(`${path} is a RegExp`);
});

test("toMatchObject still compares matchers and empty lists", () => {
  const expected = { text: expect.stringMatching(/^wo/), list: [] };
  expect({ text: "words", list: [] }).toMatchObject(expected);
  expect({ text: "other", list: [] }).not.toMatchObject(expected);
  expect(() => expect({ text: "words", list: [1] }).toMatchObject(expected)).toThrow("to match object");
});
