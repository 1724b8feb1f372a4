import { expect, test } from "vitest";
import { Hold, KINDS, realAgent, startRealAgent, until } from "../../src/index.ts";
import { testModel, testWorld } from "../../src/testing.ts";

test.each(KINDS)("a real %s is seen to work, to ask, to rest and to leave", async (kind) => {
  const hold = new Hold();
  const escalated = { cmd: "touch made", sandbox_permissions: "require_escalated", justification: "To write" };
  const call = kind === "codex" ? { toolCalls: [{ name: "exec_command", input: escalated }] } : { shell: "touch made" };
  const model = await testModel(({ toolResults }) => (toolResults.length ? "All done." : { hold, ...call }));
  const world = await testWorld({ terminals: "tmux" });
  const { herdr, home } = world;
  const agent = await realAgent(kind, { home, cwd: world.folder("app"), model, approvals: true });
  await startRealAgent(herdr, agent, "scout");
  const pane = herdr.pane("scout");
  const shows = (status) => until(() => pane.status === status, { what: () => `${status} on\n${pane.screen}` });

  await herdr.client.call("agent.prompt", { target: "scout", text: "First line\nsecond line" });
  await until(() => model.requests.length, { what: () => `a request on\n${pane.screen}` });
  await shows("working");
  expect(model.requests[0].prompt).toBe("First line\nsecond line");
  hold.release();
  // Pi asks for no approval.
  if (kind !== "pi") {
    await shows("blocked");
    await until(async () => {
      if (pane.status === "blocked") await herdr.client.call("agent.send_keys", { target: "scout", keys: ["enter"] });
      return model.requests.length > 1;
    });
  }
  await until(() => pane.screen.includes("All done."));
  await shows("idle");

  const { foreground_process_group_id } = await herdr.client.call("pane.process_info", { pane_id: pane.id });
  process.kill(-foreground_process_group_id, "SIGKILL");
  await shows("unknown");
  expect(pane.name).toBeUndefined();
});
