import { VERSION } from "@shepherd/base/release";
import { socketPathOf } from "@shepherd/client/environment";
import type { ResponseOf } from "@shepherd/protocol";
import type { Services } from "../services.ts";

export function status({ home, fleet, indexer, outcomes, settings, health }: Services): ResponseOf<"daemon/status"> {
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
    indexing: indexer.backlog,
    lastOutcomeId: outcomes.latestId(),
    sidebar: settings.isOn("sidebar"),
    storageError: health.failure?.message ?? null,
    work: { bytesRead: indexer.bytesRead, herdrCalls: fleet.sessions.herdrCalls, watchedFiles: indexer.watchedFiles },
  };
}

/** Skipped records in every indexed log, added up by agent, its version and the reason. */
export function skipped({ index }: Services): ResponseOf<"daemon/skipped"> {
  const rows = index.summaries().flatMap(({ location, summary }) =>
    Object.entries(summary?.skipped ?? {}).map(([why, count]) => {
      return { agent: location.kind, version: summary?.version ?? null, why, count };
    }),
  );
  const groups = Map.groupBy(rows, ({ agent, version, why }) => JSON.stringify([agent, version, why]));
  const total = (group: typeof rows) => group.reduce((sum, row) => sum + row.count, 0);
  return { skipped: [...groups.values()].flatMap((group) => (group[0] ? { ...group[0], count: total(group) } : [])) };
}
