import { VERSION } from "@shepherd/base/release";
import { socketPathOf } from "@shepherd/client/environment";
import type { ResponseOf } from "@shepherd/protocol";
import type { Services } from "../services.ts";

export function status({ home, fleet, archive, outcomes, settings, health }: Services): ResponseOf<"daemon/status"> {
  const { backlog, bytesRead, watchedFiles } = archive.status;
  return {
    state: "running",
    pid: process.pid,
    version: VERSION,
    node: process.versions.node,
    startedAt: new Date(performance.timeOrigin).toISOString(),
    home,
    socketPath: socketPathOf(home),
    sessions: fleet.sessions.running.map(({ name, socketPath, version, error }) => {
      return { name, socketPath, version, error, agents: fleet.shown({ socketPath }).length };
    }),
    agents: fleet.shown().length,
    indexing: backlog,
    lastOutcomeId: outcomes.latestId(),
    sidebar: settings.isOn("sidebar"),
    storageError: health.failure?.message ?? null,
    work: { bytesRead, herdrCalls: fleet.sessions.herdrCalls, watchedFiles },
  };
}

/** Skipped records in every indexed log, added up by agent, its version and the reason. */
export function skipped({ archive }: Services): ResponseOf<"daemon/skipped"> {
  const rows = archive.skipped().flatMap(({ kind, version, skipped }) =>
    Object.entries(skipped).map(([why, count]) => {
      return { agent: kind, version, why, count };
    }),
  );
  const groups = Map.groupBy(rows, ({ agent, version, why }) => JSON.stringify([agent, version, why]));
  const total = (group: typeof rows) => group.reduce((sum, row) => sum + row.count, 0);
  return { skipped: [...groups.values()].flatMap((group) => (group[0] ? { ...group[0], count: total(group) } : [])) };
}
