import { chmodSync, cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SIDEBAR_CONFIG } from "@shepherd/herdr/sidebar";
import { Child, until, writeText } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { parse } from "smol-toml";
import { expect, test } from "vitest";

const PLUGIN = join(import.meta.dirname, "..");
const manifest = parse(readFileSync(join(PLUGIN, "herdr-plugin.toml"), "utf8"));

/** Runs the manifest's commands as Herdr does, from a copy of the folder with nothing installed. */
async function pluginWorld() {
  const world = await testWorld();
  const root = join(world.home, "the plugin");
  cpSync(PLUGIN, root, { recursive: true, filter: (path) => !path.endsWith("node_modules") });
  const herdrCli = join(world.home, "herdr");
  writeText(herdrCli, '#!/bin/sh\necho "$@" >> "$HOME/herdr-calls"\n');
  chmodSync(herdrCli, 0o755);

  function run({ command: [program, ...args] }, { herdr = world.herdr, ...extra } = {}) {
    const env = {
      ...world.env,
      HERDR_ENV: "1",
      HERDR_SOCKET_PATH: herdr.socketPath,
      HERDR_BIN_PATH: herdrCli,
      HERDR_PLUGIN_ID: manifest.id,
      HERDR_PLUGIN_ROOT: root,
      HERDR_PLUGIN_STATE_DIR: join(world.home, "state"),
      ...extra,
    };
    return world.own(new Child(program, args, { env, cwd: root, input: "\n" })).finished;
  }
  const byId = (items, id) => items.find((item) => item.id === id);
  const calls = join(world.home, "herdr-calls");
  return {
    world,
    startup: (options) => run(manifest.startup[0], options),
    action: (id, options) => run(byId(manifest.actions, id), options),
    pane: (id, options) => run(byId(manifest.panes, id), options),
    herdrCalls: () => (existsSync(calls) ? readFileSync(calls, "utf8") : ""),
  };
}

test("its version is Shepherd's", () => {
  expect(manifest.version).toBe(JSON.parse(readFileSync(join(PLUGIN, "../../package.json"), "utf8")).version);
});

test("the manual has the config rows and every action", () => {
  const manual = readFileSync(join(PLUGIN, "../../docs/herdr.md"), "utf8");
  expect(manual).toContain(SIDEBAR_CONFIG);
  for (const { id } of manifest.actions) expect(manual).toContain(`| \`${manifest.id}.${id}\` |`);
});

test("startup starts the daemon and turns the sidebar on, but never against a later off", async () => {
  const { world, startup, action, herdrCalls } = await pluginWorld();
  const status = () => world.json(["daemon", "status"]);
  expect(await startup()).toMatchObject({ code: 0, stderr: "" });
  expect(await status()).toMatchObject({ state: "running", sidebar: true });

  await world.json(["sidebar", "off"]);
  await world.json(["daemon", "stop"]);
  await startup();
  expect(await status()).toMatchObject({ state: "running", sidebar: false });
  await action("start");
  expect(await status()).toMatchObject({ sidebar: true });
  expect([herdrCalls(), world.herdr.view]).toEqual(["", undefined]);
});

test("Focus is remembered for its own session, until All", async () => {
  const { world, startup, action } = await pluginWorld();
  const other = await world.addSession({ session: "other" });
  await action("focus");
  const { view } = world.herdr;
  expect(view).toMatchObject({ source: "plugin:shepherd.agents", label: "Focus" });

  await world.herdr.restart();
  await Promise.all([startup(), startup({ herdr: other })]);
  expect([world.herdr.view, other.view]).toEqual([view, undefined]);

  await action("all");
  expect(world.herdr.view).toBeUndefined();
  await startup();
  expect(world.herdr.view).toBeUndefined();
});

test("All leaves another program's view alone", async () => {
  const { world, action } = await pluginWorld();
  await action("focus");
  await world.herdr.client.call("agent.view.set", { source: "theirs" });
  expect(await action("all")).toMatchObject({ code: 0 });
  expect(world.herdr.view).toEqual({ source: "theirs" });
});

test("the board shows the agents of every workspace", async () => {
  const { world, action, pane, herdrCalls } = await pluginWorld();
  world.addAgent({ kind: "pi", name: "scout" });
  world.addAgent({ kind: "pi", name: "stranger", workspace: "new" });
  await action("board");
  expect(herdrCalls()).toBe("plugin pane open --plugin shepherd.agents --entrypoint popup\n");
  for (const id of ["popup", "board"]) expect((await pane(id)).stdout).toMatch(/scout[\s\S]*stranger/);
});

test("Next goes to whoever has waited longest in its own session, and to a wait that was seen only after the rest", async () => {
  const { world, action } = await pluginWorld();
  const shell = world.herdr.addPane();
  const other = await world.addSession({ session: "other" });
  const add = (name, options) => world.addAgent({ kind: "claude", name, workspace: "new", ...options });
  const [elsewhere, late, early, broken] = [
    add("elsewhere", { herdr: other }),
    add("late"),
    add("early"),
    add("broken"),
  ];
  await world.json(["daemon", "start"]);
  const reaches = (name, state) =>
    until(async () => (await world.ask("agent/get", { scope: { all: true }, target: name })).agent.state === state);
  const focused = () => world.herdr.panes.find((pane) => pane.id !== shell.id && pane.info.focused)?.name;
  const next = async () => {
    const here = focused() ? world.herdr.pane(focused()) : shell;
    expect(await action("next", { HERDR_PANE_ID: here.id })).toMatchObject({ code: 0 });
    return focused();
  };
  elsewhere.prompt("Go").requestApproval("make");
  await reaches("elsewhere", "blocked");
  expect(await next()).toBeUndefined();

  broken.prompt("Go").apiError("Overloaded");
  await reaches("broken", "failed");
  early.prompt("Go").requestApproval("make");
  await reaches("early", "blocked");
  late.prompt("Go").requestApproval("make");
  await reaches("late", "blocked");
  expect([await next(), await next()]).toEqual(["broken", "early"]);
  early.toolResult("ok");
  await reaches("early", "working");
  expect([await next(), await next(), await next()]).toEqual(["late", "broken", "late"]);
});

test("without shepherd on the PATH the user is told, and Focus still comes back", async () => {
  const { world, startup, action, pane, herdrCalls } = await pluginWorld();
  rmSync(join(world.bin, "shepherd"));
  await action("focus");
  await world.herdr.restart();

  expect(await startup()).toMatchObject({ code: 1, stderr: expect.stringContaining("not on Herdr's PATH") });
  expect(world.herdr.requests.at(-1)).toMatchObject({ method: "notification.show", params: { title: "Shepherd" } });
  expect(herdrCalls()).toContain("--entrypoint help");
  expect(world.herdr.view).toMatchObject({ label: "Focus" });
  for (const id of ["help", "board", "popup"]) expect((await pane(id)).stdout).toContain("needs `shepherd`");
});

test("an unreachable Herdr is an error with no stack trace, and Focus is not remembered", async () => {
  const { world, action, startup } = await pluginWorld();
  await world.herdr.kill();
  expect(await action("focus")).toMatchObject({ code: 1, stderr: expect.stringMatching(/^.*ECONNREFUSED.*\n$/) });
  await world.herdr.restart();
  await startup();
  expect(world.herdr.view).toBeUndefined();
});
