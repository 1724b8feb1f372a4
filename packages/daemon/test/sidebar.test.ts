import { KINDS, until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { daemonWorld } from "./daemon-world.ts";

const eventually = (read) => expect.poll(read, { timeout: 45_000, interval: 20 });
const writes = (herdr) => herdr.requests.filter(({ method }) => method.endsWith(".report_metadata"));

async function sidebarWorld(options) {
  const daemon = await daemonWorld(options);
  await daemon.ask("sidebar", { on: true });
  return { ...daemon, herdr: daemon.world.herdr };
}

test("nothing is written until it is turned on, and off leaves only other programs' tokens", async () => {
  const { world, ask, add, row } = await daemonWorld();
  const { pane } = (await add({ kind: "pi" })).turn("Rename the cart module", "Renamed.");
  await until(async () => (await row(pane)).lastOutcome);
  expect(writes(world.herdr)).toEqual([]);
  await world.herdr.client.call("pane.report_metadata", { pane_id: pane.id, source: "x", tokens: { theirs: "1" } });

  await ask("sidebar", { on: true });
  await eventually(() => pane.tokens).toMatchObject({
    shepherd_last: "Renamed.",
    shepherd_task: "Rename the cart module",
  });
  await eventually(() => world.herdr.workspaceTokens("w1")).toEqual({ shepherd_sum: "1 idle" });

  await ask("sidebar", { on: false });
  await eventually(() => [pane.tokens, world.herdr.workspaceTokens("w1")]).toEqual([{ theirs: "1" }, {}]);
});

test("every kind's rows follow its turn: the call, the question, then the answer on one clean line", async () => {
  const { herdr, add, row } = await sidebarWorld();
  for (const kind of KINDS) {
    const agent = await add({ kind });
    const last = () => agent.pane.tokens.shepherd_last;
    agent.prompt("カートのテストを\n直してください").toolCall("npm test");
    // Gemini logs a call only once it has finished.
    if (kind !== "gemini") await eventually(last).toMatch(/^▸ .*npm test/);
    agent.pane.setStatus("blocked");
    if (kind !== "gemini") await eventually(last).toMatch(/^\? .*npm test/);
    agent.toolResult("ok").answer("## 完了\n\n**All** \u001b[31mpass\u001b[0m\nnow");
    await eventually(() => agent.pane.tokens).toMatchObject({
      shepherd_last: "完了 All pass now",
      shepherd_task: "カートのテストを 直してください",
    });
    const { model } = (await row(agent.pane)).history;
    await eventually(() => agent.pane.tokens.shepherd_context?.split(" · ")).toEqual([
      expect.stringMatching(/^\d/),
      model,
    ]);
  }
  herdr.panes[0].setStatus("working");
  herdr.panes[1].setStatus("blocked");
  await eventually(() => herdr.workspaceTokens("w1").shepherd_sum).toBe("1 blocked · 1 working · 3 idle");
});

test("a failure shows its error, and a credential is masked", async () => {
  const { add } = await sidebarWorld();
  const agent = await add({ kind: "claude" });
  const secret = `ghp_${"a1B2".repeat(9)}`;
  agent.prompt(`Push with ${secret}`).apiError("Overloaded");
  await eventually(() => agent.pane.tokens.shepherd_last).toMatch(/^! .*Overloaded/);
  expect(agent.pane.tokens.shepherd_task).toMatch(/^Push with /);
  expect(agent.pane.tokens.shepherd_task).not.toContain(secret);
});

test("rows move with their pane, and go with a cleared conversation or a departed agent", async () => {
  const { herdr, add } = await sidebarWorld();
  herdr.addPane();
  const agent = (await add({ kind: "claude" })).turn("Look around the repository", "Seen.");
  await until(() => agent.pane.tokens.shepherd_last && herdr.workspaceTokens("w1").shepherd_sum);

  agent.pane.move({ workspace: "new" });
  await eventually(() => ["w1", "w2"].map((id) => herdr.workspaceTokens(id))).toEqual([{}, { shepherd_sum: "1 idle" }]);
  agent.newSession();
  await eventually(() => agent.pane.tokens.shepherd_last).toBeUndefined();
  agent.turn("Begin again from the top", "Begun.");
  await eventually(() => agent.pane.tokens.shepherd_last).toBe("Begun.");
  agent.pane.release();
  await eventually(() => [agent.pane.tokens, herdr.workspaceTokens("w2")]).toEqual([{}, {}]);
});

test.each(["handoff", "restart"])("rows come back after a Herdr %s", async (succession) => {
  const { herdr, add } = await sidebarWorld();
  const agent = (await add({ kind: "codex" })).turn("Look around the repository", "Seen.");
  await until(() => agent.pane.tokens.shepherd_last && herdr.workspaceTokens("w1").shepherd_sum);
  await herdr[succession]();
  agent.pane.startAgent({ kind: "codex" });
  await eventually(() => [agent.pane.tokens.shepherd_last, herdr.workspaceTokens("w1").shepherd_sum]).toEqual([
    "Seen.",
    "1 idle",
  ]);
});

test("a stopping daemon takes its rows down, the next puts them back, and all expire if it dies", async () => {
  const { world, herdr, add } = await sidebarWorld();
  const { pane } = (await add({ kind: "pi" })).turn("Look around the repository", "Seen.");
  await until(() => pane.tokens.shepherd_last);
  await world.json(["daemon", "stop"]);
  await eventually(() => pane.tokens).toEqual({});
  await world.json(["daemon", "start"]);
  await eventually(() => pane.tokens.shepherd_last).toBe("Seen.");
  expect(writes(herdr).filter(({ params }) => !(params.ttl_ms <= 60_000))).toEqual([]);
});

test("a hung session, an old one and a pane that is full of tokens hold up no other", async () => {
  const { world, add, ask } = await daemonWorld();
  const { herdr } = world;
  const hung = await world.addSession({ session: "hung" });
  const old = await world.addSession({ session: "old", version: "0.7.0" });
  const agents = [];
  for (const session of [hung, old, herdr, herdr]) agents.push(await add({ kind: "pi", herdr: session }));
  const [stuck, , full, fine] = agents;
  for (const half of "ab") {
    const tokens = Object.fromEntries(Array.from({ length: 16 }, (_, n) => [half + n, "x"]));
    await herdr.client.call("pane.report_metadata", { pane_id: full.pane.id, source: "x", tokens });
  }

  await ask("sidebar", { on: true });
  hung.fault = "hang";
  for (const agent of agents) agent.turn("Look around the repository", "Seen.");
  await eventually(() => fine.pane.tokens.shepherd_last).toBe("Seen.");
  hung.fault = undefined;
  await eventually(() => stuck.pane.tokens.shepherd_last).toBe("Seen.");
  expect(writes(old)).toEqual([]);
});
