import { fieldsOf, type JsonObject } from "../shared/reduce/fields.ts";
import { isRecent } from "./copies.ts";
import { isBookkeeping, TITLES } from "./record-types.ts";
import * as records from "./records.ts";
import { readCostState } from "./spending.ts";
import type { Claude } from "./state.ts";

const MAX_WAITING_SUMMARIES = 16;
const MAX_SUMMARY_CHARS = 300;

export function readBookkeeping(claude: Claude, record: JsonObject): void {
  if (!isBookkeeping(record)) {
    claude.skipUnknown(record.type);
    return;
  }
  const { customTitle, aiTitle, summary, leafUuid: leaf } = fieldsOf(records.Bookkeeping, record);
  const { own } = claude;
  const title = customTitle ?? aiTitle ?? summary;
  // Claude Code files its summaries of other conversations in whichever log is open.
  if (title && leaf && !isRecent(claude, leaf) && !claude.isRemembered(leaf)) {
    own.summaries = [
      ...own.summaries.slice(1 - MAX_WAITING_SUMMARIES),
      { leaf, title: title.slice(0, MAX_SUMMARY_CHARS) },
    ];
  } else if (title) {
    setTitle(claude, title, String(record.type));
  }
  if (record.type === "cost-state") readCostState(claude, record);
}

/** A summary may come ahead of the record that it describes. */
export function adoptSummary(claude: Claude, id: string): void {
  const summary = claude.own.summaries.findLast(({ leaf }) => leaf === id);
  if (summary) setTitle(claude, summary.title, "summary");
}

function setTitle(claude: Claude, title: string, type: string): void {
  const rank = TITLES.indexOf(type);
  if (rank < claude.own.titleRank) return;
  claude.own.titleRank = rank;
  claude.setFact("title", title);
}
