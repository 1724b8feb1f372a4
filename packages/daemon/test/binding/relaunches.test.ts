import { ScriptedAgent, writeText } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, onTestFinished, test } from "vitest";
import { Binder } from "../../src/binding/binder.ts";

/** Binds an agent that Herdr listed when only `listed` of its processes ran. `children` are further ones, each below the last. */
async function bindRelaunched(home, args, children, { kind = "gemini", listed = 1 } = {}) {
  const launcher = { argv: ["node", `/usr/bin/${kind}`, ...args], cwd: `${home}/app`, env: { HOME: home } };
  const all = [{}, {}, ...children].map((child, at) => {
    return { ...launcher, pid: 10 + at, parentPid: 9 + at, startedAt: Date.now() - 5000, stamp: "1", ...child };
  });
  const processes = {
    inspect: async (pids) => all.filter(({ pid }) => pids.includes(pid)),
    stamps: async () => new Map(all.map(({ pid, stamp }) => [pid, stamp])),
    search: async (matches) => all.filter(({ argv }) => matches(argv)),
    openFiles: async () => [],
    bytesWritten: () => 0,
  };
  const binder = new Binder({ env: {}, roots: {}, processes, readScreen: async () => "" });
  onTestFinished(() => binder.close());
  const { argv, cwd } = launcher;
  const pane = { agentId: "a", kind, status: "idle", cwd, foregroundCwd: cwd, terminalTitle: null };
  const rest = {
    agentSession: null,
    processes: all.slice(0, listed).map(({ pid }) => ({ pid, name: "node", argv, cwd })),
    registration: null,
  };
  return (await binder.bind([{ ...pane, ...rest, previous: null }])).get("a");
}

const chat = (home, cwd) => new ScriptedAgent({ kind: "gemini", home, cwd }).turn("Hi", "Hello").logPath;

test("`gemini --worktree` keeps its logs under the folder that it has moved to", async () => {
  const home = testFolder();
  const cwd = `${home}/app/.gemini/worktrees/cart`;
  const [path] = [chat(home, cwd), chat(home, `${home}/app`)];
  expect(await bindRelaunched(home, ["-w", "cart"], [{ cwd }])).toMatchObject({ log: { path }, code: "start_up_log" });
});

test("`gemini --sandbox` on macOS keeps its logs under ~/.cache", async () => {
  const home = testFolder();
  const [path] = [chat(`${home}/.cache`, `${home}/app`), chat(home, `${home}/app`)];
  const inner = { env: { HOME: home, SANDBOX: "sandbox-exec" } };
  expect(await bindRelaunched(home, ["-s"], [inner])).toMatchObject({ log: { path } });
});

test.each(["docker", "/usr/bin/podman"])("`gemini --sandbox` in %s keeps its logs in a volume", async (engine) => {
  const [home, volume] = [testFolder(), testFolder()];
  const [path] = [chat(volume, `${home}/app`), chat(home, `${home}/app`)];
  const volumes = [`${home}/app:${home}/app`, `${volume}/.gemini:/home/node/.gemini:rw`];
  const argv = [engine, "run", ...volumes.flatMap((each) => ["--volume", each]), "image", "bash", "-c", "gemini -s"];
  expect(await bindRelaunched(home, ["-s"], [{ argv }])).toMatchObject({ log: { path } });
});

test("Qwen Code's pid file is that of its second relaunch, which may start after Herdr has listed the first", async () => {
  const home = testFolder();
  writeText(`${home}/.qwen/sessions/12.json`, JSON.stringify({ sessionId: "third" }));
  expect(await bindRelaunched(home, [], [{}], { kind: "qwen", listed: 2 })).toMatchObject({
    log: { sessionId: "third" },
  });
});
