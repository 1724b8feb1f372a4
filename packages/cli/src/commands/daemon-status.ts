import { pluralize } from "@shepherd/base/quantities";
import { fields, line } from "@shepherd/base/terminal/layout";
import { screen } from "@shepherd/base/terminal/screen";
import { shepherdHome } from "@shepherd/client/environment";
import { type DaemonStatus, probe, recordedPid } from "@shepherd/client/lifecycle/probe";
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

export const daemonStatus: Handlers["daemon status"] = async (flags) => {
  const home = shepherdHome();
  const found = await probe(home);
  if (found.state === "running") return answer(flags, found, () => statusLines(found));
  const hung = found.state === "unresponsive";
  const status = { state: found.state, pid: (hung && recordedPid(home)) || null, home };
  const advice = hung ? "run `shepherd daemon restart`" : "the next command that needs it starts it";
  answer(flags, status, () => `The daemon is ${found.state}; ${advice}.`);
  return hung ? 1 : 0;
};
