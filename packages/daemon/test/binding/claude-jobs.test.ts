import { rmSync } from "node:fs";
import { writeText } from "@shepherd/simulator";
import { test } from "vitest";
import { standIns } from "./stand-ins.ts";

/** Writes the files that Claude Code keeps of its background jobs, as release 2.1.358 does. */
async function claudeWithJobs() {
  const rig = await standIns();
  const root = `${rig.world.home}/.claude`;
  const write = (path, value) => writeText(`${root}/${path}`, JSON.stringify(value));
  let nextPid = 6_000_000;

  function job(name, answer) {
    const script = rig.log("claude").turn("Hi", answer);
    const { sessionId, cwd } = script;
    const [id, path] = [sessionId.slice(0, 8), `sessions/${nextPid++}.json`];
    const update = (fields) => write(path, { sessionId, cwd, kind: "bg", jobId: id, name, status: "idle", ...fields });
    write(`jobs/${id}/state.json`, { sessionId, resumeSessionId: sessionId, cwd });
    update({ unwatched: true });
    return { id, script, update, stop: () => rmSync(`${root}/${path}`) };
  }

  const journalOf = ({ child }) => `daemon/attach-journal/${child.pid}.json`;
  return {
    ...rig,
    job,
    open: (pane, surface = "fleet") => write(journalOf(pane), { pid: pane.child.pid, surface }),
    showList(pane) {
      rmSync(`${root}/${journalOf(pane)}`, { force: true });
      pane.pane.setTitle("1 awaiting input · claude agents");
    },
  };
}

test("a Claude that has moved its session to the background follows whichever job it opens", async () => {
  const { start, log, job, open, showList } = await claudeWithJobs();
  const before = log("claude").turn("Hi", "Before");
  const pane = await start("claude", { session: before.agentSession });
  pane.writePidFile(before.sessionId);
  await pane.shows("Before", "process");

  const [own, other] = [job("Fix the cart", "Moved"), job("Write docs", "Another job's")];
  pane.writePidFile(before.sessionId, { parkedJobId: own.id });
  showList(pane);
  await pane.shows("Moved", "process");

  open(pane);
  other.update({});
  pane.pane.setTitle("✳ Write docs");
  await pane.shows("Another job's", "process");
  other.script.prompt("Clean").toolCall("rm -rf build");
  other.update({ status: "waiting", waitingFor: "permission prompt" });
  await pane.waitFor(({ turn }) => turn === "waiting");

  own.stop();
  showList(pane);
  await pane.shows("Moved", "process");
  own.update({ sessionId: own.script.newSession().turn("Hi", "Cleared").sessionId });
  await pane.shows("Cleared", "process");
});

test("two Claudes whose jobs have one name keep their own, until their screens show that they have swapped", async () => {
  const { start, job, open } = await claudeWithJobs();
  const jobs = [job("Twin", "First"), job("Twin", "Second")];
  const panes = [await start("claude"), await start("claude")];
  for (const [at, pane] of panes.entries()) {
    pane.writePidFile("old", { parkedJobId: jobs[at].id });
    jobs[at].update({});
    open(pane);
    pane.pane.setTitle("Twin");
  }
  await Promise.all([panes[0].shows("First", "process"), panes[1].shows("Second", "process")]);
  for (const [at, pane] of panes.entries()) pane.display(jobs[1 - at].script);
  await Promise.all([panes[0].shows("Second", "process"), panes[1].shows("First", "process")]);
});

test("`claude attach` shows the job that it names, and `claude agents` none until it opens one", async () => {
  const { start, job, open } = await claudeWithJobs();
  const [cart, docs] = [job("Fix the cart", "Cart"), job("Write docs", "Docs")];
  const byId = await start("claude", { args: ["attach", cart.id.slice(0, 4)] });
  const byName = await start("claude", { args: ["attach", "docs"] });
  const list = await start("claude", { args: ["agents"], session: cart.script.agentSession });
  for (const each of [cart, docs]) each.update({});
  for (const pane of [byId, byName]) open(pane, "bg_cli");
  // It leaves the title that an earlier program set.
  byId.pane.setTitle("Write docs");
  await Promise.all([byId.shows("Cart", "process"), byName.shows("Docs", "process")]);
  await list.isUnbound("no_session_open");

  open(list);
  list.pane.setTitle("Write docs");
  await list.shows("Docs", "process");
});
