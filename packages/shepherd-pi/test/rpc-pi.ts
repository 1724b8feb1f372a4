import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mergeJsonFile, realAgent, until } from "@shepherd/simulator";
import { expect, onTestFailed } from "vitest";

export const EXTENSION = join(import.meta.dirname, "..");
const PROBE = join(import.meta.dirname, "probe.ts");

/** A real Pi in RPC mode. */
export class RpcPi {
  #commands = 0;

  constructor(child, pane) {
    this.child = child;
    this.pane = pane;
  }

  /** Without a `pane` it runs outside Herdr. With `guest`, it has the pane's variables but is not its agent. */
  static async start(
    world,
    version,
    { model, pane, guest, cwd = pane?.cwd ?? world.home, env, args = ["-e", EXTENSION] },
  ) {
    const base = pane ? world.envOf(pane) : world.env;
    const agent = await realAgent(version, { home: world.home, cwd, model, env: { ...base, ...env } });
    // The oldest Pi lets the provider's library retry as well, which would hide errors from it.
    mergeJsonFile(join(world.home, ".pi/agent/settings.json"), { retry: { provider: { maxRetries: 0 } } });
    const child = world.own(agent.spawn(["--mode", "rpc", "-e", PROBE, ...args]));
    if (pane && !guest) pane.startAgent({ kind: "pi", processes: [{ pid: child.pid, name: "pi", argv: ["pi"], cwd }] });
    onTestFailed(() =>
      console.error(
        child.stderr,
        child.lines.slice(-15).map((line) => line.slice(0, 250)),
      ),
    );
    const pi = new RpcPi(child, pane);
    await pi.send("get_state");
    return pi;
  }

  events(type) {
    return this.child.records().filter((record) => record.type === type);
  }

  ui(method) {
    return this.events("extension_ui_request").filter((request) => request.method === method);
  }

  status(key) {
    return this.ui("setStatus").findLast(({ statusKey }) => statusKey === key)?.statusText;
  }

  get toasts() {
    return this.ui("notify").map(({ message }) => message);
  }

  /** The entries of each card so far. */
  get cards() {
    return this.events("message_end")
      .filter(({ message }) => message.customType === "shepherd-updates")
      .map(({ message }) => message.details.entries);
  }

  /** The texts of each card so far. */
  get wakes() {
    return this.cards.map((entries) => entries.map(({ text }) => text));
  }

  async send(type, fields = {}) {
    const id = `c${++this.#commands}`;
    this.child.process.stdin.write(`${JSON.stringify({ id, type, ...fields })}\n`);
    const response = await this.child.record((record) => record.type === "response" && record.id === id);
    if (!response.success) throw new Error(response.error);
    return response.data;
  }

  /** Runs a slash command, and returns its toast. */
  async command(message) {
    const before = this.toasts.length;
    await this.send("prompt", { message });
    return until(() => this.toasts[before], { what: `a toast after ${message}` });
  }

  reload() {
    return this.send("prompt", { message: "/probe-reload" });
  }

  /** Runs one prompt to its end. */
  async turn(message) {
    const before = this.events("agent_end").length;
    await this.send("prompt", { message });
    await until(() => this.events("agent_end").length > before);
    await this.atRest();
  }

  atRest() {
    return until(async () => {
      const { isStreaming, isCompacting } = await this.send("get_state");
      return !isStreaming && !isCompacting;
    });
  }

  footerIs(text) {
    return until(() => this.status("shepherd") === text, { what: () => `${text}, not ${this.status("shepherd")}` });
  }

  /** Waits until exactly these cards were shown, and the last is acknowledged. */
  async acknowledged(...wakes) {
    await until(() => this.wakes.length >= wakes.length, { what: () => `a wake after ${JSON.stringify(this.wakes)}` });
    await this.footerIs("◆ Shepherd");
    expect(this.wakes).toEqual(wakes);
    expect(this.events("extension_error")).toEqual([]);
  }

  async log() {
    return readFileSync((await this.send("get_state")).sessionFile, "utf8");
  }
}
