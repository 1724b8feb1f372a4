import { fieldsOf, type JsonObject } from "../shared/reduce/fields.ts";
import { isRecent } from "./copies.ts";
import * as records from "./records.ts";
import type { Claude } from "./state.ts";

/** Types of record that have no id and say nothing about the conversation. */
export const NOISE = [
  "agent-color",
  "agent-name",
  "agent-setting",
  "api-request",
  "api-request-blob",
  "api-request-route",
  "api-request-shape",
  "atis-latch",
  "attribution-snapshot",
  "bridge-session",
  "call-started",
  "content-replacement",
  "declined-call",
  "file-history-delta",
  "file-history-snapshot",
  "last-prompt",
  "mode",
  "permission-mode",
  "pr-link",
  "queue-operation",
  "tag",
  "tools-used",
  "worktree-state",
];

/** Weakest first. */
const TITLES = ["summary", "ai-title", "custom-title"];
const MAX_WAITING_SUMMARIES = 16;
const MAX_SUMMARY_CHARS = 300;

export function isBookkeeping({ type }: JsonObject): boolean {
  return typeof type === "string" && (NOISE.includes(type) || TITLES.includes(type) || type === "cost-state");
}

export function readBookkeeping(claude: Claude, record: JsonObject): void {
  if (!isBookkeeping(record)) {
    claude.skipUnknown(record.type);
    return;
  }
  const { customTitle, aiTitle, summary, leafUuid: leaf, totalCostUSD } = fieldsOf(records.Bookkeeping, record);
  const { own, state } = claude;
  const title = customTitle ?? aiTitle ?? summary;
  // Claude Code files its summaries of other conversations in whichever log is open.
  if (title && leaf && !isRecent(claude, leaf) && !claude.isMarked(leaf)) {
    own.summaries = [
      ...own.summaries.slice(1 - MAX_WAITING_SUMMARIES),
      { leaf, title: title.slice(0, MAX_SUMMARY_CHARS) },
    ];
  } else if (title) {
    setTitle(claude, title, String(record.type));
  }
  if (state.usage && totalCostUSD) state.usage = { ...state.usage, costUsd: totalCostUSD };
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
  claude.learn("title", title);
}
