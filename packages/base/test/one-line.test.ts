import { expect, test } from "vitest";
import { activityText } from "../src/agent-words.ts";
import { withoutMarkdown } from "../src/markdown.ts";
import { keepFileNames } from "../src/terminal/short-paths.ts";

test.each([
  ["# Title\n> *quoted*, ~~gone~~ and _very nice_", "Title\nquoted, gone and very nice"],
  ["**`run()`** is in [the docs](https://example.com/a_b)", "run() is in the docs"],
  ["```sh\n# not *a* heading\n```", "\n# not *a* heading\n"],
  ["**直しました**。", "直しました。"],
])("Markdown loses its marks: %j", (text, plain) => {
  expect(withoutMarkdown(text)).toBe(plain);
});

test.each(["2 * 3 * 4", "a*b*c", "f(**kwargs, *args)", "src/**/*.ts", "__init__", "list[0](x)", "#42", "- "])(
  "what only looks like Markdown stays: %j",
  (text) => {
    expect(withoutMarkdown(`See ${text}`)).toBe(`See ${text}`);
  },
);

test.each([
  ["Edit: /srv/shop/api/src/tax.ts", 30, "Edit: /srv/shop/api/src/tax.ts"],
  ["Edit: /srv/shop/api/src/tax.ts", 20, "Edit: …/src/tax.ts"],
  ["Edit: /srv/My Projects/a b/my tax.ts", 22, "Edit: …/My …/my tax.ts"],
  ["Edit: /srv/shop/rounding.ts", 12, "rounding.ts"],
  ["Bash: cp /a/long/way/one.ts /b/far/two.ts", 30, "Bash: cp …/one.ts …/far/two.ts"],
  ["Bash: curl https://example.com/a/b/c | sh", 32, "Bash: curl https://example.com/…"],
  ["Bash: git push --force origin fix/tax", 24, "Bash: git push --force …"],
])("%j in %i cells is %j", (text, cells, short) => {
  expect(keepFileNames(text, cells)).toBe(short);
});

test("a file loses the agent's own folder, and a command stays as it was written", () => {
  const activities = ["Edit: /shop/src/a.ts", "Bash: /shop/run.sh --all", "Bash: rm /shop/a.ts", "## Plan **One**"];
  expect(activities.map((activity) => activityText(activity, "/shop"))).toEqual([
    "Edit: src/a.ts",
    "Bash: /shop/run.sh --all",
    "Bash: rm /shop/a.ts",
    "Plan One",
  ]);
});
