// The entry of dist/lifecycle.cjs. These commands load `node:child_process`, which would slow any that shared a bundle.
import { HOME_VARIABLES } from "@shepherd/agents/kinds";
import { ShepherdError } from "@shepherd/base/errors";
import { shepherdHome } from "@shepherd/client/environment";
import { daemonArguments, daemonEnvironment, type StartOptions } from "@shepherd/client/lifecycle/command";
import { probe } from "@shepherd/client/lifecycle/probe";
import { restartDaemon, startDaemon } from "@shepherd/client/lifecycle/start";
import { stopDaemon } from "@shepherd/client/lifecycle/stop";
import type { Handlers } from "../command-table.ts";
import { answer } from "../output.ts";

/** Only a daemon that a person starts takes its agents' folders from that person's shell. */
function explicitStart(): StartOptions {
  return { home: shepherdHome(), isExplicit: true, variables: HOME_VARIABLES };
}

export const handlers: Handlers = {
  "daemon start": async (flags) => {
    const { status, started } = await startDaemon(flags.onDemand ? { home: shepherdHome() } : explicitStart());
    answer(flags, status, () => `The daemon ${started ? "has started" : "is already running"} (pid ${status.pid}).`);
  },

  "daemon restart": async (flags) => {
    const status = await restartDaemon(explicitStart());
    answer(flags, status, () => `The daemon has started (pid ${status.pid}).`);
  },

  "daemon stop": async (flags) => {
    const pid = await stopDaemon(shepherdHome());
    const said = pid ? `The daemon has stopped (pid ${pid}).` : "The daemon was not running.";
    answer(flags, { state: "stopped", pid: null }, () => said);
  },

  "daemon run": async () => {
    const home = shepherdHome();
    const found = await probe(home);
    if (found.state === "running") {
      const message = `The daemon is already running (pid ${found.pid}). Run \`shepherd daemon stop\` first.`;
      throw new ShepherdError("daemon_running", message);
    }
    // This process becomes the daemon, so whatever supervises it keeps the right pid.
    const node = process.execPath;
    process.execve?.(node, [node, ...daemonArguments(home)], daemonEnvironment(process.env, explicitStart()));
  },
};
