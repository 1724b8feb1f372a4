import { writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { standIns } from "./stand-ins.ts";

const lastWeek = () => Date.now() - 7 * 86_400_000;

test("a title that is cut names its session, even in the middle of a character", async () => {
  const { start, log } = await standIns();
  const title = `${"x".repeat(36)}🐑 and more`;
  log("opencode-2", { now: lastWeek }).turn("Hi", "Titled").title(title);
  log("opencode", { now: lastWeek }).turn("Hi", "Of version 1").title("Another");
  const [pane, old] = [await start("opencode"), await start("opencode")];
  pane.pane.setTitle(`OC | ${title.slice(0, 37).toWellFormed()}…`);
  old.pane.setTitle("OC | Another");
  await pane.shows("Titled", "process");
  await old.shows("Of version 1", "process");
});

test("a pane follows its title to another folder's session, and shows none for a title that two have", async () => {
  const { start, log } = await standIns();
  const pane = await start("opencode");
  log("opencode-2", { cwd: "code/worktree" }).turn("Hi", "Moved").title("Elsewhere");
  for (const answer of ["One", "Two"]) log("opencode-2", { now: lastWeek }).turn("Hi", answer).title("Twin");
  pane.pane.setTitle("OC | Elsewhere");
  await pane.shows("Moved", "process");
  pane.pane.setTitle("OC | Twin");
  await pane.showsNothing(/^No history yet/);
});

test("sessions are looked for where the shared server keeps them, unless the pane has a server of its own", async () => {
  const { start, spawn, log, world } = await standIns();
  const home = world.folder("first");
  const env = { XDG_DATA_HOME: `${home}/.local/share` };
  const server = await spawn("opencode", { args: ["serve", "--service"], env });
  writeText(`${world.home}/.local/state/opencode/service.json`, JSON.stringify({ pid: server.child.pid }));
  log("opencode-2", { home, now: lastWeek }).turn("Hi", "The server's").title("Same");
  log("opencode-2", { now: lastWeek }).turn("Hi", "Its own").title("Same");
  const [client, standalone] = [await start("opencode"), await start("opencode", { args: ["--standalone"] })];
  for (const { pane } of [client, standalone]) pane.setTitle("OC | Same");
  await client.shows("The server's", "process");
  await standalone.shows("Its own", "process");
});

test("a server in the pane's folder is no rival for an untitled session", async () => {
  const { start, spawn, log } = await standIns();
  await spawn("opencode", { args: ["serve", "--stdio", "--port", "0"] });
  const pane = await start("opencode", { args: ["--standalone"] });
  pane.pane.setTitle("OpenCode");
  await pane.turn(log("opencode-2"), "Its own");
  await pane.shows("Its own", "folder");
});

test("a report that was filed under the wrong pane is dropped", async () => {
  const { start, log } = await standIns();
  const pane = await start("opencode");
  pane.pane.setTitle("OpenCode");
  await pane.isUnbound("no_log_yet");
  pane.pane.setSession(log("opencode-2").turn("Hi", "A neighbour's").title("Theirs").agentSession);
  const { lastAssistantMessage } = await pane.waitFor(({ binding }) => /Herdr reports/.test(binding.reason));
  expect(lastAssistantMessage).toBeNull();
});
