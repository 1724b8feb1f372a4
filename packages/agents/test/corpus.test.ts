import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { toMessage } from "../../archive/src/present/message.ts";
import { logKey, readWholeLog } from "../src/index.ts";
import { CORPUS, expectReading, expectState, OTHER_AGENTS } from "./support/corpus.ts";
import { scratch } from "./support/scratch.ts";

describe.skipIf(CORPUS.length === 0)("logs that the real agents wrote", () => {
  test.each(CORPUS)("$name reads as recorded", async ({ kind, sessions, copyTo }) => {
    const home = scratch();
    copyTo(home);
    for (const session of sessions) {
      const { location, entries, summary } = await readWholeLog(join(home, session.log), session);
      expect(location).toMatchObject({ kind, sessionId: session.sessionId });
      expectReading(
        entries.map((entry) => toMessage(entry, logKey(location))),
        session,
      );
      expectState(summary, session);
      expect(summary.skipped).toEqual({});
    }
  });

  test.for(OTHER_AGENTS)("$name is refused", async ({ sessions: [session], copyTo }) => {
    const home = scratch();
    copyTo(home);
    await expect(readWholeLog(join(home, session.log), session)).rejects.toMatchObject({ code: "unknown_format" });
  });
});
