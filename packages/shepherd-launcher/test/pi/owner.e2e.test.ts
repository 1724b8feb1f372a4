import { until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { parentInPane } from "./parent.ts";

test("in a real Herdr, a Pi that is parent and owner is woken once, also after a handoff and a move", async () => {
  const { world, herdr, pane, model, submit, shows, reached } = await parentInPane("real", ({ fresh, toolResults }) => {
    if (toolResults.length > 0) return "Started.";
    const news = /agent update[\s\S]*?Said (\w+)/.exec(fresh);
    if (news) return `Heard ${news[1]}`;
    const word = /^Say (\w+)/m.exec(fresh);
    if (word) return `Said ${word[1]}`;
    return { toolCalls: [{ name: "delegate", input: { task: "Say one", name: "helper", keep: true } }] };
  });
  const wakes = () => model.requests.filter(({ fresh }) => fresh.includes("agent update"));
  await submit("/shepherd on");
  await shows("this Pi owns");
  await submit("Share it out");
  await shows(/helper · Pi {2}done[\s\S]*Heard one/);
  const { child } = await reached("helper", "done");
  const byHand = async (word) => {
    await herdr.client.call("pane.send_input", { pane_id: child.paneId, text: `Say ${word}`, keys: ["enter"] });
    await shows(new RegExp(`Heard ${word}[\\s\\S]*◆ Shepherd *$`, "m"));
  };

  await herdr.handoff();
  await byHand("two");

  const { pane: moved } = await herdr.client.call("pane.move", {
    pane_id: pane.pane_id,
    destination: { type: "new_workspace" },
  });
  await herdr.client.call("pane.move", {
    pane_id: child.paneId,
    destination: { type: "new_tab", workspace_id: moved.workspace_id },
  });
  await until(async () =>
    (await world.json(["agent", "list", "--all"])).agents.every(
      ({ workspaceId }) => workspaceId === moved.workspace_id,
    ),
  );
  await byHand("three");
  expect(wakes()).toHaveLength(3);
});
