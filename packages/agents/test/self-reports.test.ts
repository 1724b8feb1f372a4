// What a process says of its own session, for the agents whose real programs the tests run only on request.
import { cpSync, rmSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { descriptorOf } from "../src/kinds.ts";
import { FileCache } from "../src/shared/locate/index.ts";
import { RECORDED } from "./support/corpus.ts";
import { put, scratch } from "./support/scratch.ts";

const [PID, SHELL_PID] = [4242, 4200];
const OTHER = "99999999-9999-4999-8999-999999999999";

/** A process that has just started in the folder of a kind's recording. */
async function processOf(kind) {
  const home = scratch();
  const { sessions, copyTo } = RECORDED.find((recorded) => recorded.kind === kind);
  copyTo(home);
  const [{ log, sessionId, cwd }] = sessions;
  const { homes, identify } = descriptorOf(kind);
  const locator = await identify();
  const [env, cache, openFiles] = [{ HOME: home }, new FileCache(), []];
  onTestFinished(() => cache.close());
  const root = homes.rootOf(env);
  const agent = {
    pids: [PID],
    process: { pid: PID, parentPid: SHELL_PID },
    env,
    commandLine: locator.parseArguments([]),
    roots: [root],
    folder: cwd,
    since: Date.now() - 60_000,
  };
  const finder = locator.createFinder(agent, cache, { openFiles: async () => openFiles });
  function report(title = null, pickShown = async (_sessions) => undefined) {
    cache.beginRound(Date.now());
    return finder.selfReport(title, pickShown);
  }
  const own = { session: { exists: true, log: { kind, path: join(home, log) } } };
  return { root, path: join(home, log), sessionId, cwd, openFiles, finder, report, own };
}

const age = (path) => utimesSync(path, new Date(0), new Date(0));

test("Oh My Pi's note for its terminal follows /new, and one from before it started is not believed", async () => {
  const { root, path, cwd, openFiles, report, own } = await processOf("omp");
  openFiles.push("/dev/pts/7", "/dev/pts/8");
  put(`${root}/terminal-sessions/pts-8`, `${cwd}\n/a/command's/terminal.jsonl\n`);
  age(put(`${root}/terminal-sessions/pts-7`, `${cwd}\n/the/last/agent's.jsonl\n`));
  expect(await report()).toBeNull();

  put(`${root}/terminal-sessions/pts-7`, `${cwd}\n${path}\n`);
  expect(await report("π > app")).toMatchObject({ ...own, waitingFor: null });
  expect((await report("π ! app")).waitingFor).toBeTruthy();
  const next = `${dirname(path)}/new.jsonl`;
  put(`${root}/terminal-sessions/pts-7`, `${cwd}\n${next}\nfresh\n`);
  expect((await report()).session).toMatchObject({ exists: false, log: { path: next } });

  // Later releases name the note after the terminal's shell.
  age(`${root}/terminal-sessions/pts-7`);
  put(`${root}/terminal-sessions/term-${SHELL_PID}0_5_f`, `${cwd}\n/another/terminal.jsonl\n`);
  expect(await report()).toBeNull();
  put(`${root}/terminal-sessions/term-${SHELL_PID}_5_f`, `${cwd}\n${path}\n`);
  expect(await report()).toMatchObject(own);
});

test("Oh My Pi's note is not believed while it names a subagent, a security scan or /cleanse", async () => {
  const { root, path, cwd, openFiles, report } = await processOf("omp");
  openFiles.push("/dev/pts/7");
  for (const log of [
    put(path.replace(/\.jsonl$/, "/Kid.jsonl"), "{}\n"),
    put(`${root}/security/app/sessions/scan.jsonl`, "{}\n"),
    put(`${dirname(path)}/side.jsonl`, '{"type":"session"}\n{"type":"custom","customType":"cleanse"}\n'),
  ]) {
    put(`${root}/terminal-sessions/pts-7`, `${cwd}\n${log}\n`);
    expect(await report(), log).toBeNull();
  }
});

test("Qwen Code's pid file follows /clear, and one that a dead process left is not believed", async () => {
  const { root, sessionId, cwd, report, own } = await processOf("qwen");
  const write = (id) => put(`${root}/sessions/${PID}.json`, JSON.stringify({ sessionId: id, cwd, ipcToken: "secret" }));
  age(write(sessionId));
  expect(await report()).toBeNull();
  write(sessionId);
  expect(await report()).toMatchObject(own);
  write(OTHER);
  expect((await report()).session).toMatchObject({ key: OTHER, exists: false });
  write("../escape");
  expect(await report()).toBeNull();
});

test("of the sessions that Copilot holds, the title picks one, then the screen, and otherwise none is shown", async () => {
  const { root, path, openFiles, report, own } = await processOf("copilot");
  const other = `${root}/session-state/${OTHER}`;
  put(`${dirname(path)}/workspace.yaml`, "name: Fix the cart\n");
  openFiles.push(`${dirname(path)}/inuse.${PID}.hold`);
  expect(await report()).toMatchObject({ ...own, code: "open_file" });

  put(`${other}/workspace.yaml`, `id: ${OTHER}\n`);
  openFiles.push(`${other}/inuse.${PID}.hold`);
  expect((await report("GitHub Copilot")).session).toMatchObject({ key: OTHER, exists: false });
  expect(await report("Fix the… - GitHub Copilot")).toMatchObject({ ...own, code: "pane_title" });

  put(`${other}/workspace.yaml`, "name: Fix the cart\n");
  expect((await report("Fix the cart - GitHub Copilot")).session).toBeNull();
  expect(await report("Fix the cart - GitHub Copilot", async ([first]) => first)).toMatchObject(own);
});

test("Grok's list of open sessions counts only for this process, and its title picks among several", async () => {
  const { root, path, sessionId, cwd, report, own } = await processOf("grok");
  const entry = (session_id, more = {}) => ({
    session_id,
    pid: PID,
    cwd,
    opened_at: new Date().toISOString(),
    ...more,
  });
  const write = (...entries) => put(`${root}/active_sessions.json`, JSON.stringify(entries));
  write(entry(sessionId, { pid: PID + 1 }), entry(sessionId, { opened_at: "2020-01-01T00:00:00Z" }));
  expect(await report()).toBeNull();
  write(entry(sessionId));
  expect(await report()).toMatchObject(own);

  put(`${dirname(path)}/summary.json`, JSON.stringify({ generated_title: "Cart - totals" }));
  write(entry(sessionId), entry(OTHER));
  expect(await report("⠧ - Run a command… - Cart - totals - grok")).toMatchObject(own);
  expect((await report("Shopping Cart - totals - grok")).session).toBeNull();
  expect((await report("grok")).session.key).toBe(OTHER);
  expect((await report("something else")).session).toBeNull();
});

test("Kimi's presence file moves with /new", async () => {
  const { root, path, sessionId, report, own } = await processOf("kimi");
  const [first, second] = [join(path, "../../.."), join(path, "../../../../session_2")];
  cpSync(first, second, { recursive: true });
  for (const id of [sessionId, "session_2"]) put(`${root}/locks/sessions/${id}.lock`, "");
  put(`${second}/presence/${PID}0-another.json`, "{}");
  age(put(`${second}/presence/${PID}-dead.json`, "{}"));
  expect(await report()).toBeNull();

  const presence = put(`${first}/presence/${PID}-a.json`, "{}");
  expect(await report()).toMatchObject(own);
  rmSync(presence);
  put(`${second}/presence/${PID}-b.json`, "{}");
  expect((await report()).session.key).toBe("session_2");
});

test("Hermes names no session, but the database that it holds open tells its profile", async () => {
  const { root, path, sessionId, openFiles, finder, report } = await processOf("hermes");
  const profile = put(`${root}/profiles/work/state.db`, "");
  cpSync(path, profile);
  openFiles.push(profile);
  expect(await report()).toBeNull();
  expect(finder.find(sessionId).log).toEqual({ kind: "hermes", path: profile, sessionId });
});
