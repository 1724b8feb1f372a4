import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setImmediate as tick } from "node:timers/promises";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { HerdrController } from "../src/controller.ts";
import { HerdrReader } from "../src/index.ts";

/** A client of a server that answers every request with `answer(socket)`. */
async function clientOf(answer) {
  const folder = mkdtempSync("/tmp/herdr-");
  const server = createServer((socket) => socket.on("error", () => {}).once("data", () => answer(socket)));
  await once(server.listen(join(folder, "s")), "listening");
  onTestFinished(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });
  return new HerdrController(join(folder, "s"));
}

const line = (message) => `${JSON.stringify(message)}\n`;
const ids = { pane_id: "w1:p1", terminal_id: "term_1", workspace_id: "w1", tab_id: "w1:t1" };

test("a newer server's statuses, fields and nulls cost no agent", async () => {
  const agent = { ...ids, agent_status: "napping", name: null, agent_session: { kind: 7 }, novel: true, cwd: "/a" };
  const client = await clientOf((socket) => socket.end(line({ result: { agents: [agent] } })));
  expect(await client.call("agent.list", {})).toEqual([
    { ...ids, agent_status: "unknown", focused: false, revision: 0, cwd: "/a" },
  ]);
});

test.each([
  ["herdr_invalid_reply", line({ result: { agents: [{}] } })],
  ["herdr_invalid_reply", "x".repeat(33 * 1024 * 1024)],
  ["herdr_disconnected", '{"result":'],
  ["server_unavailable", line({ id: "", error: { code: "server_unavailable", message: "stopping" } })],
])("reply %# fails with its own code", async (code, reply) => {
  const client = await clientOf((socket) => socket.end(reply));
  await expect(client.call("agent.list", {})).rejects.toMatchObject({ name: "HerdrError", code });
});

test("a request that Herdr would drop in silence is refused before it is sent", async () => {
  const prompt = new HerdrController("/nowhere").call("agent.prompt", { target: "a", text: "あ".repeat(400_000) });
  await expect(prompt).rejects.toMatchObject({ code: "request_too_large" });
});

test("a stream reads the same however its bytes are split", async () => {
  const bytes = Buffer.from(
    line({ result: { type: "subscription_started" } }) +
      line({ event: "workspace_renamed", data: { label: "羊\u2028🐑" } }) +
      line({ heartbeat: 1 }) +
      line({ event: "pane_agent_detected", data: {} }) +
      line({ event: "pane.agent_status_changed", data: { agent_status: "done" } }) +
      line({ error: { code: "events_lost", message: "behind" } }),
  );
  let size = 1;
  const client = await clientOf(async (socket) => {
    for (let at = 0; at < bytes.length; at += size) await tick(socket.write(bytes.subarray(at, at + size)));
    socket.end();
  });
  const property = fc.asyncProperty(fc.integer({ min: 1, max: bytes.length }), async (chunk) => {
    size = chunk;
    const events = [];
    const stream = await client.subscribe([], (event) => events.push(event));
    expect(await stream.closed).toMatchObject({ code: "events_lost" });
    expect(events).toEqual([
      { event: "workspace.renamed", data: { label: "羊\u2028🐑" } },
      { event: "pane.agent_detected", data: {} },
      { event: "pane.agent_status_changed", data: { agent_status: "done" } },
    ]);
  });
  await checkProperty(property, 25, { examples: [[1]] });
});

test("a reader refuses a method that controls a pane, before it connects", async () => {
  const typing = new HerdrReader("/nowhere").call("pane.send_text", { pane_id: "w1:p1", text: "hi" });
  await expect(typing).rejects.toThrow("may not call pane.send_text");
});
