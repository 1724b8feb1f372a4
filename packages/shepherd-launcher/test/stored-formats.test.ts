import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeText } from "@shepherd/simulator";
import { expect, test, vi } from "vitest";
import { readSettings } from "../../launcher-watchdog/src/settings.ts";
import { makeRepository } from "./support/common.ts";
import { flowHelpersFor } from "./support/flows.ts";
import { scriptedLauncher } from "./support/scripted.ts";

/** The launcher's part of Shepherd's home, by path, as version 0.1.0 wrote it. */
const RELEASED = JSON.parse(readFileSync(join(import.meta.dirname, "fixtures/launcher-1.json"), "utf8"));

test("the config, trust file, runs, flows and watchdog settings of version 1 open whole", async () => {
  const { json, as, world, main, addRole, launches, script } = await scriptedLauncher({ built: true });
  flowHelpersFor(world);
  makeRepository(main.cwd);
  const project = join(main.cwd, ".shepherd");
  addRole("tester", "---\ncheck: 'true'\n---\n", project);
  for (const [path, text] of Object.entries(RELEASED))
    writeText(join(world.shepherdHome, path), text.replaceAll("$HOME", world.home));

  const person = as(world.herdr.addPane({ cwd: main.cwd }));
  const { runs } = await person.json("list", "--all");
  expect(runs).toMatchObject([
    { name: "parser", state: "done", check: { verdict: "accepted" }, worktree: { branch: "topic", created: true } },
    { name: "ask", state: "done" },
  ]);
  expect((await person.json("show", runs[0].id)).answer.text).toBe("Answer to: Fix the parser");

  script.reply = (agent) => agent.answer("VERDICT: clean");
  const [flow] = (await json("flow", "list")).flows;
  expect((await json("flow", "resume", flow.id, "Tabs", "--wait")).exit).toBe(0);
  expect(launches.flatMap(({ pane }) => pane.prompts)).toEqual([
    expect.stringMatching(/^Design a parser.*Tabs or spaces\?.*this stands:\s+Tabs/s),
    expect.stringMatching(/^Build \{items\} from VERDICT: clean/),
  ]);

  expect((await json("run", "Go", "--role", "reviewer", "--wait")).run.attempts).toMatchObject([{ profile: "codex" }]);
  vi.stubEnv("SHEPHERD_HOME", world.shepherdHome);
  expect(readSettings()).toEqual({ version: 1, model: "second/critic", thinking: "medium", onByDefault: false });
  vi.unstubAllEnvs();

  // Its trust covers what was there when it was given, before and after the file is written anew.
  addRole("later", "---\ncheck: 'true'\n---\n", project);
  const refused = async () => (await json("roles")).roles.filter(({ error }) => error).map(({ name }) => name);
  expect(await refused()).toEqual(["later"]);
  await json("trust", world.folder("other"));
  expect(await refused()).toEqual(["later"]);
  expect((await json("run", "Go", "--role", "tester", "--wait")).run.check.verdict).toBe("accepted");
});
