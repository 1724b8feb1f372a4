import { HOME_VARIABLES } from "@shepherd/agents/kinds";
import { ShepherdError } from "@shepherd/base/errors";
import { pluralize } from "@shepherd/base/quantities";
import { fields, line } from "@shepherd/base/terminal/layout";
import { screen } from "@shepherd/base/terminal/screen";
import { shepherdHome } from "@shepherd/client/environment";
import { daemonArguments, daemonEnvironment, type StartOptions } from "@shepherd/client/lifecycle/command";
import { type DaemonStatus, probe, recordedPid } from "@shepherd/client/lifecycle/probe";
import { restartDaemon, startDaemon } from "@shepherd/client/lifecycle/start";
import { stopDaemon } from "@shepherd/client/lifecycle/stop";
import type { Handlers } from "../command-table.ts";
import { answer } from "../output.ts";
import { age, homeRelative } from "../view/words.ts";

function statusLines(status: DaemonStatus): string[] {
  const view = screen();
  const sessions = status.sessions.map(({ name, version, agents, error }) => {
    const facts = [version && `Herdr ${version}`, error ?? pluralize(agents, "agent")].filter(Boolean);
    return `${name} (${facts.join(", ")})`;
  });
  return [
    line([["● running", "green"], [`pid ${status.pid}`], [`up ${age(status.startedAt, view)}`]], view),
    ...fields(
      [
        ["version", `${status.version} on Node ${status.node}`],
        ["home", homeRelative(status.home)],
        ["sessions", sessions.join("\n") || "none; Herdr is not running"],
        ["indexing", status.indexing > 0 ? pluralize(status.indexing, "log") : null],
        ["sidebar", status.sidebar ? "on" : "off"],
        ["polling", status.pollingReason, "yellow"],
        ["storage", status.storageError, "red"],
      ],
      view,
    ),
  ];
}

/** Only a daemon that a person starts takes its agents' folders from that person's shell. */
function explicitStart(): StartOptions {
  return { home: shepherdHome(), isExplicit: true, variables: HOME_VARIABLES };
}

export const daemonHandlers: Handlers = {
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

  "daemon status": async (flags) => {
    const home = shepherdHome();
    const found = await probe(home);
    if (found.state === "running") return answer(flags, found, () => statusLines(found));
    const hung = found.state === "unresponsive";
    const status = { state: found.state, pid: (hung && recordedPid(home)) || null, home };
    const advice = hung ? "run `shepherd daemon restart`" : "the next command that needs it starts it";
    answer(flags, status, () => `The daemon is ${found.state}; ${advice}.`);
    return hung ? 1 : 0;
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
