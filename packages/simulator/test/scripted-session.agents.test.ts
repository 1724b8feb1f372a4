import { expect, test } from "vitest";
import { OPTIONAL_AGENTS, REAL_AGENTS } from "../src/index.ts";
import { fixtureOf } from "../src/recording/save.ts";
import { ScriptedSession } from "../src/recording/session.ts";
import { testWorld } from "../src/testing.ts";

const STATUS = { blocked: /^blocked$/, working: /^working$/, resting: /^(idle|done)$/ };

const asShown = (message) =>
  message.role === "tool_result"
    ? {
        role: message.role,
        input: expect.stringContaining(message.command),
        text: expect.stringContaining(message.contains),
        compact: { isError: message.isError },
      }
    : // An answer that is cut off may end in blank lines.
      { ...message, text: expect.toSatisfy((text) => text.trimEnd() === message.text) };

// No integration reports these agents' sessions, so Shepherd has to find each log as well.
test.each([...REAL_AGENTS, ...OPTIONAL_AGENTS])(
  "a real %s is followed in its terminal, and each turn gives one outcome",
  async (release) => {
    const world = await testWorld({ terminals: "tmux" });
    const watch = world.spawn(["watch", "--all", "--json"]);
    await watch.record(({ type }) => type === "ready");
    const session = await ScriptedSession.open(world, release);
    const { pane, keyboard, reading, model } = session;
    const read = async () =>
      (await world.ask("agent/read", { target: pane.id, scope: { all: true }, limit: 100 })).agent;
    const endings = () => watch.records().filter(({ type, outcome }) => type === "outcome" && outcome !== "blocked");
    const eventually = (actual) => expect.poll(actual, { timeout: 45_000 });

    session.onMoment = async (moment) => {
      // Grok's title can spin for ever after an error or an interrupt.
      const isStuck = release === "grok" && moment === "resting" && reading.endings.at(-1)?.outcome !== "completed";
      if (!isStuck) await keyboard.waitFor(() => STATUS[moment].test(pane.status));
      const last = reading.messages.at(-1);
      if (moment === "working" && last.role === "tool_result" && !session.agent.profile.logsResultsLate) {
        await watch.record(({ role, text }) => role === "tool_result" && text.includes(last.contains));
        await eventually(async () => (await read()).history.turn).toBe("working");
      }
      if (moment === "resting")
        await eventually(async () => (await read()).messages).toMatchObject(reading.messages.map(asShown));
      await eventually(endings).toMatchObject(
        reading.endings.map(({ outcome, contains }) => ({
          outcome,
          confirmed: true,
          ...(contains && { text: expect.stringContaining(contains) }),
        })),
      );
    };
    await session.play();
    expect(model.requests[0].prompt).toBe(reading.messages[0].text);
    await session.quit();
    expect(pane.name).toBeUndefined();

    const recorded = [...fixtureOf(session, world.home).values()].join("\n");
    const systemLines = model.requests[0].messages
      .filter(({ role }) => role === "system")
      .flatMap(({ text }) => text.split("\n"))
      .filter((line) => line.length > 40);
    expect(systemLines).not.toEqual([]);
    expect(systemLines.filter((line) => recorded.includes(JSON.stringify(line).slice(1, -1)))).toEqual([]);
  },
);
