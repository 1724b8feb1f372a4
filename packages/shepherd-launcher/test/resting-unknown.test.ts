import { until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { scriptedLauncher, shareDaemon } from "./support/scripted.ts";

shareDaemon();

test.each([
  ["recognises", "› Ask Codex to do anything"],
  ["does not recognise", "›"],
])("a Codex that rests at `unknown`, with an editor that Herdr %s, takes its task", async (_, editor) => {
  const { json, configure, script, start, launches } = await scriptedLauncher({ version: "0.9.3" });
  configure({ profiles: { codex: { kind: "codex" } }, defaults: { profiles: ["codex"] } });
  script.launch = (launched) => start(launched).pane.setScreen(`${editor}\n\n  gpt-5 · ~/app`);
  const { run } = await json("run", "Review", "--name", "reviewer", "--wait");
  expect(run).toMatchObject({ state: "done", result: { text: "Answer to: Review" } });
  expect([launches[0].pane.status, launches[0].pane.prompts]).toEqual(["unknown", ["Review"]]);
});

test("a peer that rests at `unknown` takes a message", async () => {
  const { json, world } = await scriptedLauncher({ version: "0.9.3" });
  const peer = world.addAgent({ kind: "codex", name: "peer", history: (agent) => agent.turn("Hi", "Hello") });
  peer.pane.onPrompt = (text) => peer.prompt(text);
  const scope = { caller: { socketPath: world.herdr.socketPath, paneId: peer.pane.id } };
  await until(async () => (await world.ask("agent/self", scope)).agent?.state === "idle");
  await json("send", "peer", "Look at the diff");
  expect(peer.pane.prompts).toEqual([expect.stringContaining("Look at the diff")]);
});

test("a child at work gets its name back when Herdr drops it", async () => {
  const { working, herdr, reached } = await scriptedLauncher();
  const { pane } = await working("slow");
  await reached("slow", ({ child }) => child.log);
  await herdr.client.call("agent.rename", { target: pane.id });
  await until(() => pane.name === "slow");
});
