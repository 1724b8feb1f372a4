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

/** What is lost with each database. The others are rebuilt from the logs. */
function describeSetAside({ name, at }: DaemonStatus["setAside"][number]): string {
  const replaced = `${name} was corrupt, and was replaced at ${at}.`;
  if (name !== "state.db") return `${replaced} It is rebuilt from the logs that still exist.`;
  const lost =
    "The agents that had ended by then, all outcomes and inboxes, and the switches of the sidebar and of notifications were lost.";
  return `${replaced} ${lost} Live agents have new ids, and no conversation was deleted.`;
}

export function checkIndex(status: DaemonStatus, lost: ResponseOf<"daemon/skipped">["lost"]): Finding[] {
  const { ok, note, warning, failure } = findingsIn("index");
  const { storageError, indexing, lastOutcomeId, home, pollingReason, setAside } = status;
  const findings = setAside.map((file) =>
    warning(describeSetAside(file), `Delete ${file.path}* once you no longer need it.`),
  );
  if (storageError) findings.push(failure(storageError, `Make sure that ${home} is writable and its disk has room.`));
  else if (indexing > 0) findings.push(note(`Catching up with ${pluralize(indexing, "log")}.`));
  if (lost.conversations > 0) {
    const count = `${pluralize(lost.messages, "message")} of ${pluralize(lost.conversations, "conversation")}`;
    findings.push(warning(`The index was rebuilt, and at least ${count} could not be read again from the logs.`));
  }
  if (findings.length === 0)
    findings.push(ok(`Up to date${lastOutcomeId > 0 ? `; the latest outcome is ${lastOutcomeId}` : ""}.`));
  if (pollingReason) {
    const fix = "Raise the system's limit on file watches, then run `shepherd daemon restart`.";
    findings.push(
      warning(`Logs cannot be watched (${pollingReason}). They are polled, so a message can take 1.5 s to show.`, fix),
    );
  }
  return findings;
}

const UNREADABLE_NAMED = 10;

export function checkHistory(unreadable: ResponseOf<"daemon/skipped">["unreadable"]): Finding[] {
  const { warning } = findingsIn("history");
  const named = unreadable
    .slice(0, UNREADABLE_NAMED)
    .map(({ path, error }) => warning(error.includes(path) ? error : `${path}: ${error}`));
  const rest = unreadable.length - named.length;
  return rest > 0 ? [...named, warning(`${pluralize(rest, "more log")} could not be read.`)] : named;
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
  const { binding, error } = history;
  const pane = `${herdrSessionName} ${paneId} ${agent}`;
  // A log's error says what to do, where anything can be done.
  if (error) return warning(`${pane}: ${error}`);
  if (binding.by !== "none" && binding.code !== "unknown_format")
    return ok(`${pane}, by ${binding.by}: ${binding.reason}`);
  // An agent that has had no prompt yet needs nothing done about it.
  if (binding.code === "no_log_yet") return note(`${pane}: ${binding.reason}`);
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
    // Agents add kinds of record all the time, and few of them hold a message.
    if (rows.every(({ why }) => why.startsWith("unknown"))) return note(summary);
    return warning(summary, "If messages are missing, update Shepherd, or report this output.");
  });
}
