import { LOG_SPAN } from "../store/index-schema.ts";
import type { Documents, Progress } from "./documents.ts";
import { logIdOf, type Source, type SourceLog } from "./source.ts";

/** How `search.db` differs from `index.db`. Indexing works it off; until then a search reads it directly. */
export interface Backlog {
  /** Every log there is. Its messages above `through` and up to `tip` are not indexed. */
  logs: Map<number, SourceLog & Progress>;
  /** Messages that have changed, in the order in which they did. */
  revisions: { id: number; messageId: number }[];
  /** Logs whose documents are all out of date. */
  obsolete: number[];
}

export function backlogOf(source: Source, documents: Documents): Backlog {
  const stored = documents.progress();
  const logs: Backlog["logs"] = new Map();
  let lastRevision = 0;
  for (const log of source.logs()) {
    const progress = stored.get(log.logId);
    if (progress?.stamp === log.stamp) {
      stored.delete(log.logId);
      logs.set(log.logId, { ...log, ...progress });
      lastRevision = Math.max(lastRevision, progress.revision);
    } else {
      logs.set(log.logId, { ...log, through: log.logId * LOG_SPAN, revision: 0 });
    }
  }
  const revisions = source.revisionsAfter(lastRevision).filter(({ messageId }) => logs.has(logIdOf(messageId)));
  return { logs, revisions, obsolete: [...stored.keys()] };
}
