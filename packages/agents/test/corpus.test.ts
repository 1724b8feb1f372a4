import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { toMessage } from "../../archive/src/present/message.ts";
import { logKey, readWholeLog } from "../src/index.ts";
import { CORPUS, expectReading, expectState, OTHER_AGENTS, RECORDED } from "./support/corpus.ts";
import { readOnce } from "./support/follow.ts";
import { scratch } from "./support/scratch.ts";

describe("logs that the real agents wrote", () => {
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

  test.each(RECORDED)(
    "$name has the endings, edits and plan of the script",
    async ({ kind, sessions: [session], copyTo }) => {
      const home = scratch();
      copyTo(home);
      vi.stubEnv("TZ", session.timeZone);
      onTestFinished(() => void vi.unstubAllEnvs());
      const { endings, store, summary } = await readOnce({
        kind,
        path: join(home, session.log),
        sessionId: session.sessionId,
      });
      expect([...store.edits.values()]).toMatchObject(
        (session.edits ?? []).map((edit) => ({ ...edit, path: join(session.cwd, edit.path) })),
      );
      expect(summary.plan.map(({ text }) => text)).toEqual(session.plan ?? []);
      expect(endings).toEqual(
        session.endings.map(({ outcome, contains }) => expect.stringMatching(`^${outcome}[^]*${contains}`)),
      );
    },
  );

  test.for(OTHER_AGENTS)("$name is refused", async ({ sessions: [session], copyTo }) => {
    const home = scratch();
    copyTo(home);
    await expect(readWholeLog(join(home, session.log), session)).rejects.toMatchObject({ code: "unknown_format" });
  });
});
