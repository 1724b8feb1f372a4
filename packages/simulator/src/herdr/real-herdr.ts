import { execFile, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { DEFAULT_SESSION, herdrConfigDir, isListening, sessionSocketPath } from "@shepherd/herdr";
import { HerdrController } from "@shepherd/herdr/controller";
import { writeText } from "../files.ts";
import { assertLoopbackOnly } from "../real/isolation.ts";
import { until } from "../until.ts";
import type { HerdrOptions } from "./simulated-herdr.ts";

const PATIENCE_MS = 60_000;

/** Both update checks are off, so the server has no reason to touch the network. */
const CONFIG = `onboarding = false

[update]
version_check = false
manifest_check = false

[terminal]
default_shell = "/bin/sh"

[ui.sound]
enabled = false
`;

export interface RealHerdrOptions extends HerdrOptions {
  /** More tables for `config.toml`. */
  config?: string;
}

/** The `herdr` on PATH, run headless in a scratch HOME. It starts with no workspace. */
export class RealHerdr {
  static readonly binary: string | undefined = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "herdr"))
    .find((path) => existsSync(path));

  readonly sessionName: string;
  readonly socketPath: string;
  readonly client: HerdrController;
  readonly env: Record<string, string | undefined>;
  readonly #binary: string;

  static async start(options: RealHerdrOptions): Promise<RealHerdr> {
    assertLoopbackOnly();
    const herdr = new RealHerdr(options);
    writeText(join(herdrConfigDir(herdr.env), "config.toml"), `${CONFIG}\n${options.config ?? ""}`);
    await herdr.#launch();
    return herdr;
  }

  private constructor({ home, session = DEFAULT_SESSION, env }: RealHerdrOptions) {
    if (!RealHerdr.binary) throw new Error("This needs a real `herdr` on PATH.");
    this.#binary = RealHerdr.binary;
    const PATH = [dirname(this.#binary), dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);
    // A socket inherited from a pane would lead the CLI to the user's own server.
    this.env = { PATH, LANG: "C.UTF-8", ...env, HOME: home, HERDR_SOCKET_PATH: undefined, HERDR_ENV: undefined };
    this.sessionName = session;
    this.socketPath = sessionSocketPath(this.env, session);
    this.client = new HerdrController(this.socketPath);
  }

  /** Runs Herdr's CLI against this session, and returns what it printed. */
  async cli(...args: string[]): Promise<string> {
    const finished = await promisify(execFile)(this.#binary, ["--session", this.sessionName, ...args], this.#options);
    return finished.stdout;
  }

  async handoff(): Promise<void> {
    await this.client.call("server.live_handoff", {});
    await this.#untilListening(true);
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.#launch();
  }

  async stop(): Promise<void> {
    if (!(await isListening(this.socketPath))) return;
    await this.client.call("server.stop", {}, { timeoutMs: PATIENCE_MS });
    await this.#untilListening(false);
  }

  get #options() {
    return { env: this.env, cwd: this.env.HOME };
  }

  async #launch(): Promise<void> {
    spawn(this.#binary, ["--session", this.sessionName, "server"], { ...this.#options, stdio: "ignore" }).unref();
    await this.#untilListening(true);
  }

  async #untilListening(wanted: boolean): Promise<void> {
    const what = `Herdr to ${wanted ? "start" : "stop"} at ${this.socketPath}`;
    await until(async () => (await isListening(this.socketPath)) === wanted, { what });
  }
}
