import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { until, writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { chooseCritic, installServer, PLANTED, SOUND } from "../../../launcher-watchdog/test/repository.ts";
import { realLauncher } from "../support/real.ts";
import { calling, obey, parentInPane } from "./parent.ts";

const OWN_TOOLS = ["delegate", "agents", "message"];
const ownTools = ({ body }) => body.tools.filter(({ name }) => OWN_TOOLS.includes(name));
const writing = (content) => ({ toolCalls: [{ name: "write", input: { path: "port.ts", content } }] });

test("a forked child asks its parent for help, and its own child's result reaches it first", async () => {
  const { model, submit, shows, reached, addRole } = await parentInPane("simulated", (request) => {
    const { fresh, toolResults } = request;
    const call = (name, input) => ({ toolCalls: [{ name, input }] });
    if (toolResults.length > 0) return "Waiting.";
    if (fresh.includes("Share it out")) return call("delegate", { task: "Pick a port", name: "middle", fork: true });
    if (fresh.includes("Pick a port")) return call("message", { to: "parent", text: "Which range?" });
    if (fresh.includes("Which range?")) return call("message", { to: "middle", text: "Above 8000" });
    if (fresh.includes("Above 8000")) return call("delegate", { task: "Try 8080", name: "leaf", role: "leaf" });
    if (fresh.includes("Try 8080")) return "It is free";
    return fresh.includes("It is free") ? "Take 8080" : fresh.includes("Take 8080") ? "All settled" : "Unexpected";
  });
  addRole("leaf", "---\nspawn: false\n---\nTry it.");
  await submit("Share it out");
  await shows("All settled");
  expect(await reached("middle", "done")).toMatchObject({ result: { text: "Take 8080" } });

  const [main, middle, leaf] = ["Share it out", "Pick a port", "Try 8080"].map((text) =>
    model.requests.find(({ fresh }) => fresh.includes(text)),
  );
  expect(middle.messages.map(({ text }) => text)).toContain("Share it out");
  expect(ownTools(leaf).map(({ name }) => name)).toEqual(["agents", "message"]);
  const sizes = [leaf, middle, main].map((request) => JSON.stringify(ownTools(request)).length);
  expect(new Set(sizes).size).toBe(3);
  expect(sizes.toSorted((a, b) => a - b)).toEqual(sizes);
  expect(model.requests.filter(({ fresh }) => fresh.includes("It is free"))).toHaveLength(1);
});

test("/worktree carries the conversation into a worktree", async () => {
  const { model, herdr, submit, shows, cwd, json } = await parentInPane("simulated", obey);
  await submit("/worktree spike");
  await shows("no conversation to carry yet");
  await submit("Remember the heron");
  await shows("Noted.");
  await submit("/worktree spike");
  await shows("This conversation goes on in pane");

  const [{ child, worktree }] = (await json("list")).runs;
  expect(worktree).toMatchObject({ branch: "spike" });
  expect(worktree.path).not.toBe(cwd);
  herdr.pane(child.paneId).run(calling(["write", { path: "here.txt", content: "Carried" }]));
  await until(() => readFileSync(join(worktree.path, "here.txt"), "utf8") === "Carried");
  expect(model.requests.at(-1).messages.map(({ text }) => text)).toContain("Remember the heron");
});

test("a child with the watchdog is done only after the review, and what was not checked reaches the parent", async () => {
  const { world, model, done, json } = await realLauncher("simulated", ["pi"], ({ fresh, toolResults, messages }) => {
    if (toolResults.length === 0) return writing(fresh.includes("TS2322") ? SOUND : PLANTED);
    return messages.some(({ text }) => text.includes("TS2322")) ? "Mended" : "Planted";
  });
  chooseCritic(world, model);
  installServer(world.bin);
  model.sideScript = () => "I cannot say.";
  const run = await done("run", "Add a port", "--kind", "pi", "--watchdog");
  expect(run.result.text).toBe("Mended");
  expect(run.warnings).toEqual([expect.stringMatching(/^Watchdog: incomplete\n.*gave no verdict/)]);

  expect((await json("run", "Go", "--kind", "claude", "--watchdog")).error.code).toBe("unsupported_setting");
});

test("a busy child reads its sibling's note after its next tool call", async () => {
  const { json, model, cwd, reached, screenOf } = await realLauncher("simulated", ["pi"], (request) => {
    if (request.fresh.includes("Port is 8080") && request.fresh.includes("only a note")) return "Served on 8080";
    if (request.prompt === "Serve") return { shell: "touch began; until test -f go; do sleep 0.2; done" };
    return obey(request);
  });
  await json("run", "Serve", "--kind", "pi", "--name", "server");
  await until(() => existsSync(join(cwd, "began")), { timeoutMs: 120_000 });
  await json("run", calling(["message", { to: "server", text: "Port is 8080" }]), "--kind", "pi", "--name", "scout");
  await reached("scout", "done");
  await until(async () => (await screenOf("server")).includes("Message from the agent scout"));
  writeText(join(cwd, "go"), "");
  expect(await reached("server", "done")).toMatchObject({ result: { text: "Served on 8080" } });
  expect(model.requests.filter(({ messages }) => messages.some(({ text }) => text === "Serve"))).toHaveLength(2);
});
