import { until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { standIns } from "./stand-ins.ts";

test("a suspended Pi keeps its connection, but its log is the pane's only while it is in the foreground", async () => {
  const { world, spawn, log, open, row } = await standIns();
  const pane = world.herdr.addPane({ cwd: world.folder("code/app") });
  const pis = [];
  for (const answer of ["First", "Second"]) {
    pis.push({ answer, sessionFile: log("pi", { cwd: answer }).turn("Hi", answer).logPath, ...(await spawn("pi")) });
  }
  const [first, second] = pis;
  const toForeground = async ({ listed }) => {
    pane.release();
    await until(async () => !(await row(pane)));
    pane.startAgent({ kind: "pi", processes: [listed] });
    return (await until(() => row(pane))).history;
  };
  const register = async ({ child, sessionFile }) => {
    const caller = { socketPath: world.herdr.socketPath, paneId: pane.id };
    const { events, ended } = open("owner/connect", { caller, pid: child.pid, sessionFile });
    return Promise.race([ended, until(() => events[0])]);
  };
  const shows = ({ answer }) => until(async () => (await row(pane)).history.lastAssistantMessage?.text === answer);

  await toForeground(first);
  await register(first);
  await shows(first);

  expect(await toForeground(second)).toMatchObject({ source: null, binding: { by: "none" } });
  expect(await register(second)).toMatchObject({ type: "ready" });
  await shows(second);
  expect(await register(first)).toMatchObject({ code: "not_pane_agent" });

  expect(await toForeground(first)).toMatchObject({ source: first.sessionFile, binding: { by: "registration" } });
});
