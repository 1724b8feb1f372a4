// The daemon starts on demand, so by default it has not seen the agents write their logs.
import { expect, test } from "vitest";
import { realPanes } from "./real-panes.ts";

const AGENTS = [
  ["codex", { sharedServer: true }],
  ["gemini", {}],
  ["opencode", {}],
  ["opencode-2", {}],
  ["pi", {}],
  ["pi-0.73.1", {}],
];

test.each(AGENTS)(
  "each %s that has answered gets its own log, and one that has not gets none",
  async (name, options) => {
    const rig = await realPanes(name, { ...options, watches: false });
    const panes = [];
    for (const label of ["unprompted", "visitor", "brief", "long"]) panes.push(await rig.open(label));
    const [unprompted, visitor, brief, long] = panes;
    // On a first run some agents set up shared files, which only one process may do.
    await long.start();
    await Promise.all([unprompted.start(), visitor.start(), brief.start()]);
    await Promise.all([visitor.ask("one"), brief.ask("one"), long.ask("one")]);
    await visitor.quit();
    await long.clear();
    await long.ask("at length");
    expect((await rig.world.json(["daemon", "status"])).pid).toBeNull();

    // The very first answer must be right.
    const { agents } = await rig.world.json(["agent", "list", "--all"]);
    const prompts = Object.fromEntries(agents.map(({ paneId, history }) => [paneId, history.lastUserMessage?.text]));
    expect(prompts).toEqual({ [brief.id]: "[from brief] one", [long.id]: "[from long] at length" });
    await Promise.all([unprompted.shows(), brief.shows("one"), long.shows("at length")]);
    // Reading a screen must not mark its turn as seen.
    if (rig.program.kind === "codex") expect(await brief.status()).toBe("done");
  },
);

test("a Codex that has had no prompt is not given the old thread that a visitor resumed", async () => {
  const rig = await realPanes("codex", { sharedServer: true, watches: false });
  const [unprompted, visitor] = [await rig.open("unprompted"), await rig.open("visitor")];
  await visitor.start();
  await visitor.ask("one");
  await visitor.quit();
  await unprompted.start();
  await visitor.start("resume --last");
  await visitor.ask("two");
  await visitor.quit();
  await unprompted.isUnbound("no_log_yet");
});
