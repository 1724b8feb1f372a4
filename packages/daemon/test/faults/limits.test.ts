import { once } from "node:events";
import { connect } from "node:net";
import { until } from "@shepherd/simulator";
import { expect, onTestFinished, test, vi } from "vitest";
import { limitRequests } from "../../src/api/server/limits.ts";
import { Workload } from "./workload.ts";

const head = (headers) => `POST /v1/daemon/status HTTP/1.1\r\nHost: shepherd\r\n${headers}\r\n\r\n`;

/** Sends bytes as a faulty client would, and keeps what comes back. */
async function open(work, request) {
  const client = { socket: connect(work.socketPath), reply: "" };
  work.world.defer(() => client.socket.destroy());
  client.socket.on("data", (data) => {
    client.reply += data;
  });
  await once(client.socket, "connect");
  client.socket.on("error", () => {}).write(request);
  return client;
}

test("requests past the limits are refused at once, under a memory cap, and the work goes on", async () => {
  const work = await Workload.create();
  await work.startDaemon([], ["--max-old-space-size=96"]);
  const working = work.steps(40);

  // Neither body is ever finished, so a refusal cannot have waited for it.
  const announced = await open(work, head("Content-Length: 10000000000"));
  const chunked = await open(work, `${head("Transfer-Encoding: chunked")}ffffffff\r\n${"x".repeat(300_000)}`);
  for (const client of [announced, chunked]) await until(() => /^HTTP\/1.1 413.*request_too_large/s.test(client.reply));
  const longHeader = await open(work, head(`X: ${"x".repeat(100_000)}`));
  await until(() => longHeader.socket.destroyed);

  await expect(work.ask("agent/read", { target: "pi", limit: 501 })).rejects.toMatchObject({ code: "invalid_request" });
  await expect(work.ask("search", { query: "x".repeat(1001) })).rejects.toMatchObject({ code: "invalid_request" });
  const nested = "[".repeat(100_000) + "]".repeat(100_000);
  const deep = await open(work, head(`Content-Length: ${nested.length}`) + nested);
  await until(() => deep.reply.includes("invalid_request"));

  // A slow machine may never be served fast enough to reach the rate limit. Either way, every request is answered.
  const FLOOD = 5000;
  const flood = await open(work, head("Content-Length: 0").repeat(FLOOD));
  await until(() => flood.socket.destroyed || flood.reply.split("HTTP/1.1 ").length > FLOOD);
  expect(flood.reply.match(/HTTP\/1.1 (?!200|429)\d+/)).toBeNull();

  await working;
  await until(() => work.ask("daemon/status"));
  await work.expectNothingLostOrDoubled();
  expect((await work.ask("daemon/status")).pid).toBe(work.daemon.pid);
});

test("the request after 2,000 in one second is refused, and the next second is served", () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(5000);
  onTestFinished(() => clock.mockRestore());
  const limit = limitRequests();
  const request = () => limit({}, () => "served");
  for (let count = 0; count < 2000; count++) request();
  expect(request).toThrow("2000 requests a second");
  clock.mockReturnValue(6000);
  expect(request()).toBe("served");
});

test("a watcher that never reads holds up nobody, and misses nothing once it does", async () => {
  const work = await Workload.start();
  const request = JSON.stringify({ scope: { all: true }, types: ["message"] });
  const stuck = await open(
    work,
    `POST /v1/watch HTTP/1.0\r\nHost: shepherd\r\nContent-Length: ${request.length}\r\n\r\n${request}`,
  );
  await until(() => stuck.reply.includes('"ready"'));
  stuck.socket.pause();

  const [agent] = work.world.agents;
  const before = agent.written.length;
  agent.batch(() => {
    for (let step = 0; step < 200; step++) agent.steer(`Step ${step} ${"word ".repeat(4000)}end`);
  });
  await work.expectNothingLostOrDoubled();
  stuck.socket.resume();
  await until(() => stuck.reply.includes("Step 199 "));
  expect(stuck.reply.match(/"text":"Step \d+/g)).toEqual(
    agent.written.slice(before, before + 200).map((_, step) => `"text":"Step ${step}`),
  );
});
