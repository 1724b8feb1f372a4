import { Hold, REAL_PIS, until } from "@shepherd/simulator";
import { testModel, testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { EXTENSION } from "./rpc-pi.ts";
import { TuiPi } from "./tui-pi.ts";

test.each(REAL_PIS)(
  "%s shows the footer and the card, and does not repeat a wake that Esc stopped",
  async (version) => {
    const world = await testWorld();
    const model = await testModel(() => "Noted.");
    const kinds = ["codex", "claude", "gemini", "opencode"];
    const agents = kinds.map((kind, index) => world.addAgent({ kind, name: index === 0 ? "reviewer" : undefined }));
    const pi = await TuiPi.start(world, version, { model, args: ["-e", EXTENSION] });
    await pi.submit("/shepherd on");
    await pi.shows(/^◆ Shepherd *$/m);
    await world.json(["agent", "list", "--all"]);

    const hold = new Hold();
    model.script = () => ({ hold });
    agents[0].turn("Review it", "Two faults:\n1. The retry never ends.\n2. The lock is not released.");
    await hold.reached;
    for (const agent of agents.slice(1)) agent.turn("Test it", `${agent.kind} found nothing.`);
    await pi.shows("◆ Shepherd · 4 agent updates");
    model.script = () => "Noted.";
    pi.press("Escape");
    await pi.shows(/◆ Shepherd · 3 agent updates[\s\S]*ctrl\+o to expand[\s\S]*Noted\.[\s\S]*^◆ Shepherd *$/m);
    hold.release();
    expect(pi.screen.match(/✓ reviewer · Codex {2}completed/g)).toHaveLength(1);
    expect(pi.screen).not.toContain("found nothing");

    pi.press("C-o");
    await until(() => kinds.slice(1).every((kind) => pi.screen.includes(`${kind} found nothing.`)));
    expect(pi.screen).toContain("2. The lock is not released.");

    await world.shepherd(["daemon", "stop"]);
    await pi.shows("◇ Shepherd · reconnecting");
  },
);
