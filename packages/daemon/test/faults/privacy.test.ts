import { readFileSync } from "node:fs";
import { KINDS, until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { daemonWorld } from "../daemon-world.ts";

const SECRET = `ghp_${"Zq7".repeat(12)}`;
const ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b1m\u202e";
const hostile = (word) => `${word} ${ESCAPES} ${SECRET}`;
/** Raw, or as JSON spells them. */
const CONTROL = /\p{Cc}(?<![\n\t])|\u202e|\\u00[01]/u;

test("no field that is shown carries an escape sequence or a credential", async () => {
  const daemon = await daemonWorld();
  const { world } = daemon;
  const watchers = [world.spawn(["watch", "--all", "--json"]), world.spawn(["watch", "--all"])];
  await watchers[0].record(({ type }) => type === "ready");
  await world.json(["sidebar", "on"]);

  const ids = [];
  for (const kind of KINDS) {
    const agent = await daemon.add({ kind, name: kind });
    agent.pane.setTitle(hostile("Terminal"));
    agent.prompt(hostile("Prompt")).title(hostile("Title")).tool(hostile("Command"), hostile("Output"));
    agent.answer(hostile("Answer")).prompt("Again").apiError(hostile("Error"));
    agent.prompt(hostile("Last")).requestApproval(hostile("Approve"), { say: hostile("Said") });
    ids.push((await daemon.row(agent.pane)).id);
  }
  const stranger = world.herdr.addAgent({ kind: "amp", cwd: `/${hostile("folder")}` });
  stranger.setName(hostile("Name"));
  stranger.setSession({ source: hostile("Source"), agent: "amp", kind: "id", value: hostile("Session") });
  await until(
    async () => (await daemon.outcomes()).filter(({ outcome }) => outcome === "blocked").length === KINDS.length,
  );
  await until(
    async () => (await daemon.ask("search", { query: "Output", scope: { all: true } })).hits.length === KINDS.length,
  );
  ids.push((await until(() => daemon.row(stranger))).id);

  const commands = [
    ["agent", "list", "--all"],
    ["agent", "get", ids[0]],
    ["agent", "get", ids.at(-1)],
    ["agent", "get", "nobody", "--all"],
    ["agent", "read", ids[1], "--notices"],
    ["agent", "wait", ...ids.slice(0, -1), "--after", "0"],
    ["inbox", "--as", "test", "--all"],
    ["search", "Output", "--all"],
    ["log", world.agents[0].logPath, "--notices"],
    ["doctor"],
  ];
  const shown = {
    top: (await world.shepherd(["top", "--all"])).stdout,
    watch: watchers.map(({ stdout }) => stdout).join(),
    sidebar: JSON.stringify(world.herdr.panes.map(({ tokens }) => tokens)),
    readings: JSON.stringify(
      await Promise.all(ids.map((target) => daemon.ask("agent/read", { target, notices: true }))),
    ),
    "daemon.log": readFileSync(`${world.shepherdHome}/daemon.log`, "utf8"),
  };
  for (const args of commands.flatMap((command) => [command, [...command, "--json"]])) {
    const { stdout, stderr } = await world.shepherd(args);
    shown[args.join(" ")] = stdout + stderr;
  }
  for (const [where, text] of Object.entries(shown)) {
    expect(text, where).not.toBe("");
    expect.soft(/.{0,80}Zq7/.exec(text)?.[0], where).toBeUndefined();
    expect.soft(new RegExp(`.{0,80}(${CONTROL.source})`, "u").exec(text)?.[0], where).toBeUndefined();
  }
  expect(shown.readings).toContain("Answer  [masked]");
  expect(shown["daemon.log"]).not.toMatch(/Prompt|Answer|Output/);

  const full = await world.shepherd(["agent", "read", ids[0], "--full"]);
  expect(full.stdout).toContain(SECRET);
  expect(full.stdout).not.toMatch(CONTROL);
});
