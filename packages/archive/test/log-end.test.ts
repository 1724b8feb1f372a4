import { fill } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { toMessage } from "../src/present/message.ts";
import { locationOf, Machine } from "./support/machine.ts";

test("the end of a long backlog answers at once, with the messages and refs that the index later has", async () => {
  const machine = new Machine();
  const agent = machine.addAgent("claude");
  fill(agent, { bytes: 19e6 });
  const conversation = machine.archive.follow(locationOf(agent), () => {});
  const latest = (log) =>
    log
      .entries({ from: "newest", limit: 200, notices: false })
      .map((entry) => toMessage(entry, log.id, { full: true }));

  expect(await conversation.isFarBehind()).toBe(true);
  const early = latest(await conversation.readEnd(200));
  expect(machine.archive.status.bytesRead).toBeLessThan(4e6);
  expect(await conversation.readEnd(agent.written.length)).toBeUndefined();
  await conversation.catchUp();
  expect([early.length, await conversation.isFarBehind()]).toEqual([200, false]);
  expect(early).toEqual(latest(conversation));
});
