import { appendFileSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FORMATS, ScriptedAgent } from "@shepherd/simulator";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hermes, OWN_WORDS } from "./dialects/hermes.ts";
import { DIALECTS, install } from "./dialects/index.ts";
import { CORPUS } from "./support/corpus.ts";
import { Follower, readOnce } from "./support/follow.ts";
import { scratch } from "./support/scratch.ts";
import { anyTurns, outcomesOf, stepsOf } from "./support/steps.ts";

const batchBytes = fc.constantFrom(1, 7, 200, 5000, 1 << 20);
const anyPieces = fc.array(fc.record({ at: fc.nat(10_000), restart: fc.boolean(), batchBytes }), { maxLength: 12 });

/** Writes the log again in pieces that end at any byte, reading after each. */
async function expectSameInPieces(location, numRuns) {
  const content = readFileSync(location.path);
  const once = await readOnce(location);
  const property = fc.asyncProperty(anyPieces, async (pieces) => {
    writeFileSync(location.path, "");
    const follower = new Follower(location);
    let written = 0;
    for (const piece of [...pieces.toSorted((a, b) => a.at - b.at), { at: 10_000, restart: true, batchBytes: 5000 }]) {
      const end = Math.floor((content.length * piece.at) / 10_000);
      appendFileSync(location.path, content.subarray(written, end));
      written = end;
      await follower.catchUp(piece.batchBytes, piece.restart);
    }
    expect(follower.result).toEqual(once.result);
  });
  await checkProperty(property, numRuns);
}

describe("reading in pieces, with restarts, equals reading once", () => {
  test.each(DIALECTS)("$kind: $name", (fixture) => expectSameInPieces(install(fixture, scratch()), 20));

  test.for(CORPUS)("recorded: $name", async ({ kind, sessions: [{ log, sessionId }], copyTo }) => {
    const home = scratch();
    copyTo(home);
    const location = { kind, path: join(home, log), sessionId };
    const inSmallBatches = await new Follower(location).catchUp(1, true);
    inSmallBatches.reader.close();
    expect(inSmallBatches.result).toEqual((await readOnce(location)).result);
    if (log.endsWith(".jsonl")) await expectSameInPieces(location, 2);
  });

  test("hermes, row by row, among another session's", async () => {
    const { session, add, follow } = hermes();
    const step = fc.record({ row: fc.constantFrom(...OWN_WORDS), look: fc.constantFrom("none", "read", "restart") });
    let sessions = 0;
    const property = fc.asyncProperty(fc.array(step, { maxLength: 30 }), batchBytes, async (steps, maxBytes) => {
      const id = `session ${sessions++}`;
      session(id);
      const follower = follow(id);
      for (const { row, look } of steps) {
        add(id, ...row);
        add("another", ...row);
        if (look !== "none") await follower.catchUp(maxBytes, look === "restart");
      }
      expect((await follower.catchUp(maxBytes)).result).toEqual((await readOnce(follower.location)).result);
    });
    await checkProperty(property, 20);
  });

  test.each(FORMATS)("%s, step by step as it works", async (kind) => {
    const folder = scratch();
    const looks = fc.array(fc.constantFrom("none", "read", "restart"), { minLength: 32, maxLength: 32 });
    const property = fc.asyncProperty(anyTurns, looks, batchBytes, async (turns, after, maxBytes) => {
      const agent = new ScriptedAgent({ kind, home: mkdtempSync(`${folder}/`), cwd: "/app", seed: 1 });
      const location = { kind: agent.kind, path: agent.logPath, sessionId: agent.sessionId };
      const follower = new Follower(location);
      for (const [index, step] of stepsOf(agent, turns).entries()) {
        step();
        if (after[index] !== "none") await follower.catchUp(maxBytes, after[index] === "restart");
      }
      await follower.catchUp(maxBytes);
      follower.reader.close();
      const once = await readOnce(location);
      agent.close();

      expect(follower.result).toEqual(once.result);
      expect(once.store.entries.filter(({ role }) => role !== "notice")).toMatchObject(
        agent.written.map((message) => ({ ...message, text: expect.stringContaining(message.text) })),
      );
      expect(once.endings.map((ending) => ending.split(/[ :]/)[0])).toEqual(outcomesOf(turns));
    });
    await checkProperty(property, 25);
  });
});
