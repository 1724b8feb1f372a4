import { stripVTControlCharacters } from "node:util";
import { ScriptedAgent, until } from "@shepherd/simulator";
import { checkProperty, testWorld } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { Board } from "../src/top/board.ts";
import { sampleAgent, sampleMessage, screenOf } from "./samples.ts";
import { isInstalled, settled, terminal } from "./support.ts";

test.runIf(isInstalled("tmux"))(
  "the board shows every workspace, and only a key takes the person to a pane",
  async () => {
    const world = await testWorld();
    const history = (agent) => agent.turn("Hello", "Ready.");
    const home = world.addAgent({ kind: "pi", name: "home", cwd: "shop", history });
    const far = world.addAgent({ kind: "claude", name: "far", cwd: "api", workspace: "new", history });
    const near = world.addAgent({ kind: "codex", name: "near", cwd: "shop", history });
    await settled(world);
    const top = await terminal(
      world,
      'shepherd top --popup; echo "left with $?"; sleep 600',
      world.envOf(home),
      140,
      30,
    );

    far.prompt("Migrate").plan(["Copy the rows", "Drop the tables"], 1).edit(`${far.cwd}/src/db.ts`, "a", "b\nc");
    far.requestApproval("rm -rf db/legacy");
    await top.shows(/1 blocked/);
    near.prompt("Tidy").requestApproval("make clean");
    await top.shows(/2 blocked[\s\S]*\nshop · 1 blocked[\s\S]*\napi · 1 blocked.*\n▌ ▲ blocked +far/);
    await top.shows(
      /asks\n.*rm -rf db\/legacy[\s\S]*plan 1\/2[\s\S]*▸ Drop the tables[\s\S]*src\/db\.ts +\+2 +-1[\s\S]*cost\n.*\$/,
    );

    await top.press("n", "w");
    await top.shows((screen) => /▌ ▲ blocked +near/.test(screen) && !/\bfar\b/.test(screen));
    await top.press("w", "n");
    await top.shows(/▌ ▲ blocked +far/);
    const focusCalls = () => world.herdr.requests.filter(({ method }) => method.endsWith(".focus"));
    expect(focusCalls()).toEqual([]);
    await top.press("f");
    await top.shows(/^left with 0/);
    await until(() => far.pane.info.focused);
    expect(focusCalls()).toHaveLength(1);
  },
);

test.runIf(isInstalled("tmux"))("a search widens to history, where a conversation shows how to resume it", async () => {
  const world = await testWorld();
  const live = world.addAgent({ kind: "pi", history: (agent) => agent.turn("Hello", "Ready.") });
  const old = new ScriptedAgent({ kind: "claude", home: world.home, cwd: world.folder("old") });
  old.turn("Where is the zebra?", "In the garden.");
  await settled(world);
  const top = await terminal(world, "shepherd top", world.envOf(live), 160);
  await top.shows(/Ready/);
  await top.type("/zebra");
  await top.shows(/No matches. Tab/);
  await top.press("Tab");
  await top.shows(/^history \/ zebra[\s\S]*▌ +Where is the zebra/);
  await top.press("Enter");
  expect(await top.shows(/resume: /)).toContain(`cd ${old.cwd} && claude --resume ${old.sessionId}`);
  await top.press("End");
  await top.shows(/In the garden/);
  await top.press("f");
  await top.shows(/No agent on this board/);
});

function boardOf(agents, width, height, color = false) {
  const host = { scope: {}, height: () => height, screen: (cells) => screenOf(cells, color), redraw() {}, say() {} };
  const board = new Board({ ...host, call: async () => undefined });
  for (const agent of agents) board.agents.set(agent.id, agent);
  return { press: (key) => board.press(key), lines: () => board.body.render(width) };
}

test("eight agents in three workspaces fit a pane of an 80-column Herdr, with each question and folder", () => {
  const agents = Array.from({ length: 8 }, (_, index) =>
    sampleAgent(
      { id: `a${index}`, name: `agent${index}`, workspaceId: `w${index % 3}`, state: index < 4 ? "blocked" : "failed" },
      { activity: index < 4 ? `Bash: make ${index}` : null },
    ),
  );
  const shown = boardOf(agents, 51, 19).lines().join("\n");
  expect([shown.match(/agent\d.*\/src\/api/g).length, shown.match(/\? Bash: make/g).length]).toEqual([8, 4]);
});

test("the board fits any screen, shows no control sequence and keeps the selection in view", async () => {
  const text = fc
    .array(fc.constantFrom("word ", "/a/long/path.ts", "認証", "🙂", "\x1b[2J", "\n", "**"), { maxLength: 40 })
    .map((parts) => parts.join(""));
  const agent = fc.record({ text, label: text, state: fc.constantFrom("blocked", "failed", "idle"), space: fc.nat(3) });
  const keys = fc.array(fc.constantFrom("j", "k", "n", "w", "\t"), { maxLength: 8 });
  const size = (min, max) => fc.integer({ min, max });
  await checkProperty(
    fc.property(fc.array(agent, { minLength: 1 }), keys, size(20, 220), size(3, 50), (all, pressed, width, height) => {
      const agents = all.map(({ text, label, state, space }, index) =>
        sampleAgent(
          {
            id: `a${index}`,
            name: null,
            title: label,
            workspaceLabel: label,
            workspaceId: `w${space}`,
            cwd: text,
            state,
          },
          { activity: text, lastUserMessage: sampleMessage("user", text), plan: [{ text, status: "pending" }] },
        ),
      );
      const board = boardOf(agents, width, height, true);
      for (const key of pressed) board.press(key);
      const lines = board.lines().map(stripVTControlCharacters);
      expect(lines.length).toBeLessThanOrEqual(height);
      expect(lines.filter((line) => stringWidth(line) > width || /\p{Cc}/u.test(line))).toEqual([]);
      expect(board.lines().join()).not.toContain("[2J");
      const showsList = pressed.filter((key) => key === "\t").length % 2 === 0;
      expect(lines.some((line) => line.startsWith("▌"))).toBe(showsList);
    }),
    100,
  );
});
