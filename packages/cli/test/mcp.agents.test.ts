import { Child, realAgent } from "@shepherd/simulator";
import { testModel } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { team } from "./support.ts";

const CLIENTS = [
  { kind: "claude", tool: { name: "mcp__shepherd__get" }, args: ["--allowedTools=mcp__shepherd"] },
  { kind: "codex", tool: { namespace: "mcp__shepherd", name: "get" }, args: [] },
] as const;

test.each(CLIENTS)("real $kind, set up as the manual says, reads another agent", async ({ kind, tool, args }) => {
  const { world } = await team();
  const call = { ...tool, input: { target: "reviewer", all: true } };
  const model = await testModel(({ toolResults }) => (toolResults.length > 0 ? "Done." : { toolCalls: [call] }));
  const options = { home: world.home, cwd: world.folder("code/real"), model, env: { PATH: world.env.PATH } };
  const agent = await realAgent(kind, options);
  const add = ["mcp", "add", "shepherd", "--", "shepherd", "mcp"];
  expect((await world.own(new Child(agent.command, add, { ...agent, input: "" })).finished).code).toBe(0);

  await world.own(agent.run("What did the reviewer find?", [...args])).finished;
  expect(model.requests.at(-1)?.toolResults.join()).toContain("There is a race condition in parseConfig.");
});
