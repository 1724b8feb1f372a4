import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Child, ScriptedAgent, until, writeText } from "@shepherd/simulator";
import { expect } from "vitest";
import { daemonWorld } from "../daemon-world.ts";
import { screenOf } from "./screens.ts";

/** Waits, and opens each file that is named on its input. Bash runs it under Node's name, at a tenth of Node's cost. */
const PROGRAM = `echo ready
descriptor=10
while read -r path; do
  eval "exec $((descriptor++))<\\"\\$path\\""
  echo "$path"
done`;

/** Field 22 of `/proc/<pid>/stat`, as Claude records it. */
const startTicks = (pid) => readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ")[19];

/** A daemon whose panes hold real processes, named and placed like agents, for which the test writes the logs. */
export async function standIns(options) {
  const daemon = await daemonWorld(options);
  const { world } = daemon;
  const interpreter = `${world.folder("stand-ins")}/node`;
  symlinkSync("/bin/bash", interpreter);

  /** A real Node that sets its title, as Pi does. */
  async function spawnRetitled(kind, { cwd, env }) {
    const script = `process.title = "${kind}"; console.log("ready"); process.stdin.resume();`;
    const options = { cwd: world.folder(cwd), env: { ...world.env, NODE_OPTIONS: "", ...env } };
    const child = world.own(new Child(process.execPath, ["-e", script], options));
    await until(() => child.lines.length > 0);
    return { child, listed: { pid: child.pid, name: kind, argv: [kind] } };
  }

  async function spawn(kind, { cwd = "code/app", args = [], env = {}, setsTitle = false } = {}) {
    if (setsTitle) return spawnRetitled(kind, { cwd, env });
    const script = `${world.home}/stand-ins/${kind}`;
    // Writing it again would empty it for a moment, under a shell that is just starting.
    if (!existsSync(script)) writeText(script, PROGRAM);
    const child = world.own(
      new Child(interpreter, [script, ...args], { cwd: world.folder(cwd), env: { ...world.env, ...env } }),
    );
    await until(() => child.lines.length > 0);
    return { child, listed: { pid: child.pid, name: "node", argv: ["node", script, ...args] } };
  }

  /** A session's log, which no pane knows of by itself. */
  const log = (kind, { cwd = "code/app", home = world.home, ...more } = {}) => {
    const script = new ScriptedAgent({ kind, home, cwd: world.folder(cwd), ...more });
    world.defer(() => script.close());
    return script;
  };

  async function start(
    kind,
    { cwd = "code/app", pane = world.herdr.addPane({ cwd: world.folder(cwd) }), session, ...more } = {},
  ) {
    const { child, listed } = await spawn(kind, { cwd, ...more });
    pane.startAgent({ kind, session, processes: [listed] });
    // On macOS, what is written in the second of a start may be an earlier agent's. No real agent is so quick.
    if (world.macos || process.platform === "darwin") await sleep(1001 - (Date.now() % 1000));
    await until(() => daemon.row(pane));
    const history = async () => (await daemon.row(pane)).history;
    let last = null;
    const waitFor = (condition) =>
      until(
        async () => {
          last = await history();
          return condition(last) && last;
        },
        { what: () => `${condition}\n${JSON.stringify(last, null, 1)}` },
      );

    return {
      pane,
      child,
      history,
      waitFor,
      async hold(path) {
        child.process.stdin.write(`${path}\n`);
        await until(() => child.lines.includes(path));
      },
      writePidFile(sessionId, { root = `${world.home}/.claude`, ...fields } = {}) {
        const procStart = process.platform === "linux" ? startTicks(child.pid) : undefined;
        const file = { pid: child.pid, sessionId, cwd: pane.cwd, startedAt: Date.now(), procStart, status: "idle" };
        writeText(`${root}/sessions/${child.pid}.json`, JSON.stringify({ ...file, ...fields }));
      },
      display: (script, options) => pane.setScreen(screenOf(script, options)),
      /** Takes a turn in this log that shows on the screen alone, and waits until that has bound it. */
      async says(script, answer) {
        this.display(script.turn("Go on", answer));
        await this.shows(answer, "folder");
      },
      /** Takes a turn in this log, with Herdr showing it. */
      async turn(script, answer) {
        await daemon.show(pane, "working");
        // It goes on working until it is seen to work alone.
        await waitFor((seen) => script.turn("Go on", answer) && seen.lastAssistantMessage?.text === answer);
        await daemon.show(pane, "idle");
      },
      async shows(answer, by) {
        await waitFor((seen) => seen.lastAssistantMessage?.text === answer && seen.binding.by === by);
      },
      async isUnbound(code) {
        const seen = await waitFor(({ binding }) => binding.code === code);
        expect(seen).toMatchObject({ source: null, lastAssistantMessage: null, binding: { by: "none" } });
      },
      async showsNothing(reason) {
        const seen = await waitFor(({ binding }) => reason.test(binding.reason));
        expect(seen).toMatchObject({ lastAssistantMessage: null, messageCount: 0 });
      },
    };
  }

  /** Returns once the daemon has bound every pane afresh, so that what did not change is known not to. */
  async function settle() {
    const marker = await daemon.add({ kind: "claude", cwd: `markers/${world.agents.length}` });
    marker.pane.close();
  }

  return { ...daemon, spawn, log, start, settle };
}
