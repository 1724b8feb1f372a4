import { expect, test } from "vitest";
import { REPLY, STORES, text, USER, write } from "./dialects/opencode.ts";
import { Follower, readOnce } from "./support/follow.ts";
import { scratch } from "./support/scratch.ts";

test("Kilo's turn ends once as it offers a next step, though that call runs until the person types", async () => {
  const store = STORES.database(scratch());
  const offer = (status) => ({ type: "tool", tool: "suggest", state: { status, input: { suggest: "Review it?" } } });
  store.session();
  write(store, 1, USER, text("Fix it"));
  write(store, 2, { ...REPLY, finish: undefined, done: false }, text("Fixed"), offer("pending"));
  const log = await new Follower({ ...store.location, kind: "kilo" }).catchUp();
  write(store, 2, { ...REPLY, finish: undefined, done: false }, text("Fixed"), offer("running"));
  expect((await log.catchUp()).summary).toMatchObject({ turn: "finished", ending: { serial: 1 } });

  write(store, 2, { ...REPLY, finish: "tool-calls" }, text("Fixed"), offer("completed"));
  write(store, 3, USER, text("Thanks"));
  write(store, 4, REPLY, text("Welcome"));
  await log.catchUp();
  log.reader.close();
  expect(log.endings).toEqual(["completed inferred: Fixed", "completed: Welcome"]);
  expect(log.lines).toEqual(["user: Fix it", "assistant: Fixed", "user: Thanks", "assistant: Welcome"]);
  expect(log.result).toEqual((await readOnce(log.location)).result);
});
