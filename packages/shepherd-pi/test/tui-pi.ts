import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { realAgent, until } from "@shepherd/simulator";

/** A real Pi on a screen of its own, as the agent of a scripted pane. */
export class TuiPi {
  constructor(socket, env) {
    this.tmux = (...args) => execFileSync("tmux", ["-S", socket, "-u", ...args], { env, encoding: "utf8" });
  }

  static async start(world, version, { model, args }) {
    const pane = world.herdr.addPane({ cwd: world.folder("code/pi") });
    const agent = await realAgent(version, { home: world.home, cwd: pane.cwd, model, env: world.envOf(pane) });
    const pi = new TuiPi(join(world.home, "screen.sock"), agent.env);
    pi.tmux("-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", "60", "-c", pane.cwd, agent.command, ...args);
    world.defer(() => pi.tmux("kill-server"));
    const pid = Number(pi.tmux("display-message", "-p", "#{pane_pid}"));
    pane.startAgent({ kind: "pi", processes: [{ pid, name: "pi", argv: ["pi"], cwd: pane.cwd }] });
    await pi.shows("scripted");
    return pi;
  }

  get screen() {
    return this.tmux("capture-pane", "-p");
  }

  shows(text) {
    return until(() => this.screen.match(text), { what: () => `${text} in\n${this.screen}` });
  }

  press(key) {
    this.tmux("send-keys", key);
  }

  async submit(text) {
    this.tmux("send-keys", "-l", text);
    await this.shows(text);
    this.press("Enter");
  }
}
