import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { makeRepository } from "./support/common.ts";
import { scriptedLauncher } from "./support/scripted.ts";

test("--output replaces only what git or an earlier run can give back", async () => {
  const { json, main, launches, working } = await scriptedLauncher();
  makeRepository(main.cwd);
  const at = (file: string) => join(main.cwd, file);
  const answerTo = (file: string, task = "Go") => json("run", task, "--output", file, "--wait");
  const precious = ["notes.md", "debug.log", ".gitignore"];
  for (const file of precious) writeText(at(file), "*.log");
  symlinkSync("README.md", at("link.md"));
  for (const file of [...precious, "link.md", "notes.md/below"]) expect((await answerTo(file)).exit).toBe(2);
  expect(precious.map((file) => readFileSync(at(file), "utf8"))).toEqual(["*.log", "*.log", "*.log"]);
  expect(launches).toEqual([]);

  writeText(at("empty.md"), "");
  await Promise.all([answerTo("README.md"), answerTo("empty.md")]);
  await answerTo("empty.md", "Again");
  expect(readFileSync(at("README.md"), "utf8")).toBe("Answer to: Go");
  expect(readFileSync(at("empty.md"), "utf8")).toBe("Answer to: Again");
  writeText(at("empty.md"), "Answer to: Again, and my own notes");
  expect((await answerTo("empty.md")).exit).toBe(2);

  await working("first", ["--output", "shared.md"]);
  expect((await answerTo("shared.md")).error.code).toBe("in_use");
});
