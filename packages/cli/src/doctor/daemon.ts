import { pluralize } from "@shepherd/base/quantities";
import type { DaemonStatus } from "@shepherd/client/lifecycle/probe";
import type { HerdrSession } from "@shepherd/herdr";
import type { Agent, Binding, ResponseOf } from "@shepherd/protocol";
import { type Finding, findingsIn } from "./finding.ts";

export function checkDaemon(status: DaemonStatus, wasStarted: boolean, sessions: HerdrSession[]): Finding[] {
  const { ok, warning } = findingsIn("daemon");
  const { pid, version, node, home } = status;
  const missed = sessions.filter(({ socketPath }) => status.sessions.every((seen) => seen.socketPath !== socketPath));
  const restart = "Run `shepherd daemon restart` from this shell.";
  return [
    ok(`${wasStarted ? "Started just now" : "Running"}: pid ${pid}, version ${version} on Node ${node}, in ${home}.`),
    ...missed.map(({ name }) => warning(`It does not follow Herdr session ${name}.`, restart)),
    ...status.sessions.flatMap(({ name, error }) =>
      error ? warning(`It cannot follow Herdr session ${name}: ${error}`, "Restart that Herdr session.") : [],
    ),
  ];
}

export function checkIndex({ storageError, indexing, lastOutcomeId, home }: DaemonStatus): Finding[] {
  const { ok, note, failure } = findingsIn("index");
  if (storageError) return [failure(storageError, `Make sure that ${home} is writable and its disk has room.`)];
  if (indexing > 0) return [note(`Catching up with ${pluralize(indexing, "log")}.`)];
  return [ok(`Up to date${lastOutcomeId > 0 ? `; the latest outcome is ${lastOutcomeId}` : ""}.`)];
}

/** The reasons for having no history that are no sign of a fault. */
const EXPECTED = new Set<Binding["code"]>([
  "no_log_yet",
  "no_session_open",
  "session_changed",
  "process_hidden",
  "unsupported_agent",
  "not_checked",
]);

export function checkBinding({ herdrSessionName, paneId, agent, history }: Agent): Finding {
  const { ok, note, warning } = findingsIn("bindings");
  const { binding, error, source } = history;
  const pane = `${herdrSessionName} ${paneId} ${agent}`;
  if (error) {
    // A log's error message already ends with its fix.
    const [, cause = error, fix = `Make sure that you can read ${source ?? "its log"}.`] =
      error.match(/^(.*\.) (.+)$/) ?? [];
    return warning(`${pane}: ${cause}`, fix);
  }
  if (binding.by !== "none" && binding.code !== "unknown_format")
    return ok(`${pane}, by ${binding.by}: ${binding.reason}`);
  const why = binding.fix ? binding.reason.slice(0, -binding.fix.length).trimEnd() : binding.reason;
  return (EXPECTED.has(binding.code) ? note : warning)(`${pane}: ${why}`, binding.fix ?? undefined);
}

export type Skipped = ResponseOf<"daemon/skipped">["skipped"];

/** A record's type comes from a log, so anything but a plain name is left out. */
export function withPlainNames(skipped: Skipped): Skipped {
  const plain = (name: string) => (/^[\w.:/+$-]{1,64}$/.test(name) ? name : "other");
  return skipped.map((row) => ({ ...row, why: plain(row.why), version: row.version && plain(row.version) }));
}

export function checkRecords(skipped: Skipped): Finding[] {
  const { ok, note, warning } = findingsIn("records");
  if (skipped.length === 0) return [ok("None skipped.")];
  const byRelease = Map.groupBy(skipped, ({ agent, version }) => `${agent} ${version ?? "(version unknown)"}`);
  return [...byRelease].map(([release, rows]) => {
    const summary = `${release} skipped: ${rows.map(({ why, count }) => `${count} ${why}`).join(", ")}.`;
    const level = rows.every(({ why }) => why.startsWith("unknown")) ? note : warning;
    return level(summary, "If messages are missing, update Shepherd, or report this output.");
  });
}
