// Claude Code can append old records again, with their own ids and times, as it does before some compactions.
import { crc32 } from "node:zlib";
import type { Parent } from "./records.ts";
import type { Claude } from "./state.ts";

/** Records are forgotten this many at a time, and as many again are kept. */
const GROUP_SIZE = 24;

/** An id in 48 bits, which keeps the checkpoint small. */
function digestOf(id: string): string {
  return crc32(id).toString(36) + id.slice(-4);
}

export function isRecent(claude: Claude, id: string): boolean {
  return claude.own.recent.digests.includes(digestOf(id));
}

/**
 * Whether this record has been read before. Searching the store costs as much as the log is long, so it is done only
 * for a record that is too old to be among the recent ones, and only near the two ends of a run of copies.
 */
export function isCopy(claude: Claude, id: string, parent: Parent, at: number): boolean {
  const { recent } = claude.own;
  const { head } = claude.state.branch;
  const isOld = at <= recent.newest.forgotten;
  const continuesRun = recent.isReplaying && parent === head && isOld && at < recent.latestAt;
  const isSuspect = recent.isReplaying || isOld || (parent === null && head !== null);
  const digest = digestOf(id);
  recent.isReplaying = continuesRun || recent.digests.includes(digest) || (isSuspect && claude.isRemembered(id));
  if (recent.isReplaying) return true;

  const { newest } = recent;
  recent.latestAt = at || 0;
  newest.current = Math.max(newest.current, recent.latestAt);
  if (recent.digests.push(digest) % GROUP_SIZE === 0) {
    recent.digests = recent.digests.slice(-GROUP_SIZE);
    // With no maximum over the whole log, this soon follows a clock that was set back.
    recent.newest = { forgotten: newest.kept, kept: newest.current, current: 0 };
  }
  return false;
}
