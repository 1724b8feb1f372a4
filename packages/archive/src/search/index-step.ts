import { backlogOf } from "./backlog.ts";
import type { Document, Documents } from "./documents.ts";
import { logIdOf, type Source } from "./source.ts";

// A search may have to wait for one step, so a step is short.
const MESSAGES_PER_STEP = 1000;
const CHARS_PER_STEP = 256 * 1024;

/** Works off a piece of the backlog in one transaction. Returns false when there was none. */
export function indexStep(source: Source, documents: Documents): boolean {
  return documents.transaction(() => {
    const { logs, revisions, obsolete } = backlogOf(source, documents);
    // These go first, because a rebuilt `index.db` gives their ids to other logs.
    if (obsolete[0] !== undefined) {
      documents.forget(obsolete[0], MESSAGES_PER_STEP);
      return true;
    }

    const batch: Document[] = [];
    let [messages, chars] = [0, 0];
    const isFull = () => messages >= MESSAGES_PER_STEP || chars >= CHARS_PER_STEP;
    const take = (messageId: number, heading = source.heading(messageId)) => {
      const text = source.text(messageId);
      if (heading && text) batch.push({ ...heading, messageId, text });
      chars += text.length;
    };

    for (const { id, messageId } of revisions) {
      const log = logs.get(logIdOf(messageId));
      if (!log || isFull()) break;
      messages++;
      documents.remove(messageId);
      if (messageId <= log.through) take(messageId);
      log.revision = id;
      documents.saveProgress(log);
    }
    for (const log of logs.values()) {
      if (log.through >= log.tip || isFull()) continue;
      // Hidden messages are indexed too: a branch can come back, and a search checks each hit.
      for (const heading of source.headings(log.through, log.tip, "oldest", MESSAGES_PER_STEP - messages)) {
        if (isFull()) break;
        messages++;
        take(heading.id, heading);
        log.through = heading.id;
      }
      documents.saveProgress(log);
    }
    documents.add(batch);
    return messages > 0;
  });
}
