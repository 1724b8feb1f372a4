import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { until, writeText } from "@shepherd/simulator";
import { describe, expect, test } from "vitest";
import { CORPUS, expectReading, expectState } from "../../agents/test/support/corpus.ts";
import { daemonWorld } from "./daemon-world.ts";

/** Where each agent's folder is in a recorded home, unless the case moved it. */
const rootOf = (log) => /^(.*?)\/(?:projects|sessions|archived_sessions|tmp|storage|opencode\.db)(?:\/|$)/.exec(log)[1];

const holds = ({ root }, { session }) =>
  readdirSync(root, { recursive: true }).some(
    (file) => file.includes(session.sessionId) || file.includes(`-${session.sessionId.slice(0, 8)}.json`),
  ) ||
  (existsSync(join(root, "opencode.db")) && readFileSync(join(root, "opencode.db")).includes(session.sessionId));

describe("logs that the real agents wrote, through a daemon", () => {
  test.each(["claude", "codex", "gemini", "opencode", "pi"])("%s", async (kind) => {
    const daemon = await daemonWorld();
    const { world } = daemon;
    const panes = CORPUS.filter((recorded) => recorded.kind === kind).flatMap(({ name, sessions, copyTo }) => {
      const home = world.folder(name);
      copyTo(home);
      return sessions.map((session) => ({
        name,
        session,
        path: join(home, session.log),
        root: join(home, rootOf(session.log)),
      }));
    });

    // Cases that were recorded one after another share sessions, and must not be looked up together.
    const rounds = [];
    for (const pane of panes) {
      const clashes = (other) => other.root !== pane.root && (holds(other, pane) || holds(pane, other));
      const round = rounds.find((taken) => !taken.some(clashes)) ?? rounds[rounds.push([]) - 1];
      round.push(pane);
    }
    for (const round of rounds) {
      const roots = { [kind]: [...new Set(round.map(({ root }) => root))] };
      writeText(join(world.shepherdHome, "config.json"), JSON.stringify({ roots }));
      await world.json(["daemon", "restart"]);
      for (const { name, session, path } of round) {
        const { sessionId, cwd } = session;
        const reported = kind === "pi" ? { kind: "path", value: path } : { kind: "id", value: sessionId };
        const named =
          kind === "gemini"
            ? { processes: [{ pid: 5_000_000, name: kind, argv: [kind, "--resume", sessionId], cwd }] }
            : { session: reported };
        const pane = world.herdr.addAgent({ kind, cwd, ...named });
        const { history } = await until(() => daemon.row(pane));
        expect(history.source, `${name}: ${history.binding.reason}`).toBe(path);
        const { agent } = await world.ask("agent/read", { target: pane.id, scope: { all: true }, limit: 500 });
        expectReading(agent.messages, session);
        expectState(agent.history, session);
        pane.close();
      }
    }
  });
});
