import { join } from "node:path";
import { writeText } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { escapeMentions } from "../src/runs/mentions.ts";

test("an @ is escaped where it names a file, and nowhere else", () => {
  const home = testFolder();
  const app = join(home, "app");
  for (const file of ["private.md", "app/.env", "app/my notes", "app/api/index.ts"]) writeText(join(home, file), "");
  const naming = [
    ".env",
    ".env#L1-2",
    ".env).",
    '"my notes"',
    "../private.md,x",
    "x/../../private.md",
    `${home}/private.md`,
  ];
  for (const path of naming) expect(escapeMentions(`See @${path} too`, [app])).toBe(`See \\@${path} too`);
  const code = '@@ -1 +1 @@\n @Override @api.route("/") "@/lib/utils" me@example.org @ @. \\@.env';
  expect(escapeMentions(code, [app])).toBe(code);
});
