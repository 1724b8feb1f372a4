import { Hold, inOrder, REAL_PIS, until } from "@shepherd/simulator";
import { describe, expect, test } from "vitest";
import { RpcPi } from "./rpc-pi.ts";
import { ownedWorkspace } from "./workspace.ts";

const REFUSAL = { error: { status: 400, message: "Bad request" } };

describe.each(REAL_PIS)("%s", (version) => {
  test("claim, takeover and off", async () => {
    const { model, pi, addPi, finish } = await ownedWorkspace(version);
    await finish("First");
    await pi.acknowledged(["First"]);
    expect(pi.cards[0]).toMatchObject([{ label: "reviewer · Codex", state: "completed" }]);

    const second = await addPi();
    expect(await second.command("/shepherd")).toContain(`pane ${pi.pane.id} owns`);
    await second.command("/shepherd off");
    expect(await pi.command("/shepherd status")).toContain("this Pi owns");

    const hold = new Hold();
    model.script = inOrder({ hold }, "Noted.");
    await finish("Left over");
    await hold.reached;
    await pi.send("abort");
    hold.release();
    await second.command("/shepherd on");
    await second.acknowledged(["Left over"]);
    await pi.footerIs(undefined);

    await pi.turn("Hello");
    expect(model.requests.find(({ fresh }) => fresh.includes("Hello")).fresh).not.toContain("Shepherd's snapshot");
    await second.acknowledged(["Left over"], ["Noted."]);
    expect(pi.wakes).toEqual([["First"], ["Left over"]]);

    await second.command("/shepherd off");
    await second.footerIs(undefined);
    await finish("Unowned");
    await second.command("/shepherd on");
    await finish("Owned again");
    await second.acknowledged(["Left over"], ["Noted."], ["Owned again"]);
  });

  test("ownership and what is pending follow a reload, /new, a handoff, a killed daemon and a move", async () => {
    const { world, model, pi, finish, get } = await ownedWorkspace(version);
    model.script = () => REFUSAL;
    await finish("A");
    await until(() => pi.events("agent_end").length === 1);
    model.script = () => "Noted.";
    await pi.atRest();
    await pi.reload();
    await pi.footerIs("◆ Shepherd · 1 agent update");
    await finish("B");
    const wakes = [["A"], ["B"]];
    await pi.acknowledged(...wakes);
    const wokenBy = async (answer, agent) => {
      await finish(answer, agent);
      wakes.push([answer]);
      await pi.acknowledged(...wakes);
    };

    await pi.send("new_session");
    await wokenBy("After new");
    expect((await get(pi.pane)).history).toMatchObject({
      source: (await pi.send("get_state")).sessionFile,
      binding: { by: "registration" },
    });

    await world.herdr.handoff();
    await wokenBy("After the handoff");

    const statuses = pi.ui("setStatus").length;
    process.kill(await world.daemonPid(), "SIGKILL");
    await until(() => pi.ui("setStatus")[statuses]?.statusText === "◇ Shepherd · reconnecting");
    await pi.footerIs("◆ Shepherd");
    await wokenBy("After the kill");

    const neighbour = world.addAgent({ kind: "claude", workspace: "new" });
    pi.pane.move({ workspace: neighbour.pane.workspaceId });
    await until(async () => (await pi.command("/shepherd")).includes(`owns workspace ${neighbour.pane.workspaceId}`));
    await finish("In the old workspace");
    await wokenBy("In the new workspace", neighbour);
  });

  test("a stopped daemon stays stopped until /shepherd on, and ownership lapses when Pi stays away", async () => {
    const { world, pi, addPi, finish } = await ownedWorkspace(version, { timing: { ownerGraceMs: 1500 } });
    await world.shepherd(["daemon", "stop"]);
    await pi.footerIs("◇ Shepherd · reconnecting");
    await pi.turn("Hello");
    expect(await pi.command("/shepherd")).toContain("daemon is not running");
    expect(await pi.command("/shepherd on")).toContain("this Pi owns");

    const witness = await addPi();
    await pi.child.stop();
    pi.pane.release();
    await finish("While away");
    await until(async () => (await witness.command("/shepherd")).includes("has no owner"));
    const returned = await addPi(pi.pane);
    expect(await returned.command("/shepherd")).toContain("has no owner");
    await returned.command("/shepherd on");
    await finish("Since");
    await returned.acknowledged(["Since"]);
  });

  test("a Pi that an agent starts takes nobody's place, and one outside Herdr is silent", async () => {
    const { world, model, pi, finish, get } = await ownedWorkspace(version);
    await pi.turn("Hello");
    const guest = await RpcPi.start(world, version, { model, pane: pi.pane, guest: true });
    await guest.command("/shepherd on");
    expect(guest.ui("notify")).toMatchObject([{ notifyType: "error" }]);
    await guest.turn("From the guest");
    await finish("For the owner");
    await pi.acknowledged(["For the owner"]);
    expect((await get(pi.pane)).history.source).toBe((await pi.send("get_state")).sessionFile);

    const outside = await RpcPi.start(world, version, { model });
    await outside.turn("Hello");
    expect([...outside.events("extension_ui_request"), ...guest.ui("setStatus"), ...guest.wakes]).toEqual([]);
    expect(await outside.command("/shepherd on")).toContain("Start Pi inside Herdr");
  });
});
