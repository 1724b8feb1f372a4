import { testFolder } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { CORPUS } from "../../../agents/test/support/corpus.ts";
import { Machine } from "../support/machine.ts";

test.each(CORPUS)("history has each conversation of $name once, and each subagent's parent", async (example) => {
  const machine = new Machine(testFolder());
  example.copyTo(machine.agentsHome);
  const usual = example.sessions.filter(
    ({ env = {}, messages }) => Object.keys(env).length === 0 && messages.length > 0,
  );
  const rows = await machine.history();
  const ids = rows.filter(({ last_seq }) => last_seq > 0).map(({ session_id }) => session_id);
  for (const { sessionId } of usual) expect(ids.filter((id) => id === sessionId)).toHaveLength(1);
  for (const row of rows.filter(({ parent_relation }) => parent_relation === "subagent")) {
    expect(rows.map(({ session_id }) => session_id)).toContain(row.parent_session_id);
  }
  expect(machine.archive.history.unreadable()).toEqual([]);
});
