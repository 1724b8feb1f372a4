import { safeText } from "@shepherd/base/excerpt";
import { VERSION } from "@shepherd/base/release";
import { socketPathOf } from "@shepherd/client/environment";
import type { ResponseOf } from "@shepherd/protocol";
import { setAsideDatabases } from "../../process/home.ts";
import type { ApiContext } from "../context.ts";

export function status(context: ApiContext): ResponseOf<"daemon/status"> {
  const { home, directory, sessions, archive, store, sidebar, health } = context;
  const { backlog, bytesRead, watchedFiles, pollingReason } = archive.status;
  return {
    state: "running",
    pid: process.pid,
    version: VERSION,
    node: process.versions.node,
    startedAt: new Date(performance.timeOrigin).toISOString(),
    home,
    socketPath: socketPathOf(home),
    sessions: sessions.running.map(({ name, socketPath, version, error }) => {
      return { name, socketPath, version, error, agents: directory.shown({ socketPath }).length };
    }),
    agents: directory.shown().length,
    indexing: backlog,
    history: archive.history.status.progress,
    lastOutcomeId: store.outcomes.ids.latest,
    sidebar: sidebar.isOn,
    storageError: health.failure?.message ?? null,
    pollingReason,
    setAside: setAsideDatabases(home),
    work: { bytesRead, herdrCalls: sessions.herdrCalls, watchedFiles },
  };
}

/** The skipped records of every stored conversation, added up by agent, version and reason, and what has been lost. */
export function skipped({ archive }: ApiContext): ResponseOf<"daemon/skipped"> {
  const rows = archive
    .skipped()
    .flatMap(({ kind, version, skipped }) =>
      Object.entries(skipped).map(([why, count]) => ({ agent: kind, version, why, count })),
    );
  const groups = Map.groupBy(rows, ({ agent, version, why }) => JSON.stringify([agent, version, why]));
  const total = (group: typeof rows) => group.reduce((sum, row) => sum + row.count, 0);
  const { losses } = archive;
  return {
    skipped: [...groups.values()].flatMap((group) => (group[0] ? { ...group[0], count: total(group) } : [])),
    unreadable: archive.history
      .unreadable()
      .map(({ path, error }) => ({ path: safeText(path), error: safeText(error) })),
    lost: { conversations: losses.length, messages: losses.reduce((sum, loss) => sum + loss.lostMessages, 0) },
  };
}
