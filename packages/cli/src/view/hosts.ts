import { formatAge } from "@shepherd/base/duration";
import { block, type Column, table } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { HostStatus } from "@shepherd/protocol/hosts";

const NOTABLE_SKEW_MS = 60_000;

const COLUMNS: Column<HostStatus>[] = [
  { title: "name", cell: ({ name }) => [name, "bold"] },
  { title: "status", cell: ({ reachable }) => (reachable ? ["● connected", "green"] : ["× unreachable", "red"]) },
  { title: "destination", share: 1, cell: ({ destination }) => [destination] },
  { title: "agents", optional: true, alignsRight: true, cell: ({ agents }) => [agents?.toString()] },
  {
    title: "latency",
    optional: true,
    alignsRight: true,
    cell: ({ latencyMs }) => [latencyMs === null ? null : `${latencyMs} ms`],
  },
  { title: "version", optional: true, cell: ({ version }) => [version, "dim"] },
];

/** What is wrong with a host, if anything. */
export function troubleOn({ name, message, clockAheadMs }: HostStatus): string | null {
  if (!clockAheadMs || Math.abs(clockAheadMs) < NOTABLE_SKEW_MS) return message;
  const skew = `${formatAge(Math.abs(clockAheadMs))} ${clockAheadMs > 0 ? "ahead of" : "behind"}`;
  return `The clock of ${name} is ${skew} this one. Nothing is lost, but its ages and --since are off by that much.`;
}

export function hostLines(hosts: HostStatus[], screen: Screen): string[] {
  if (hosts.length === 0) return ["No hosts. Add one with `shepherd host add NAME DESTINATION`."];
  const notes = hosts.flatMap((host) => troubleOn(host) ?? []);
  return [...table(hosts, COLUMNS, screen), ...notes.flatMap((note) => ["", ...block([note, "yellow"], screen)])];
}
