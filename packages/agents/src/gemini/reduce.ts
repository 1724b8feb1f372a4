import { basename, dirname, join } from "node:path";
import { attempt } from "@shepherd/base/attempt";
import { fieldsOf, isObject, type JsonObject } from "../shared/reduce/fields.ts";
import { readRange } from "../shared/tail/files.ts";
import { endCopying, readMessage } from "./messages.ts";
import * as records from "./records.ts";
import type { Gemini } from "./state.ts";

const MAX_PATH_BYTES = 4096;
const BARE_SET = /^\{"\$set":\{"lastUpdated":"[^"]{0,40}"\}\}$/;

/** Most messages are followed by a line that only updates the time. */
export function skipNoise(gemini: Gemini, line: string): boolean {
  return gemini.own.beforeRewind === null && BARE_SET.test(line);
}

/**
 * The log follows what the model is sent, not the screen. `$patch` and `$set.messages` remove failed prompts and
 * compressed turns that the person still sees, so only their place matters: they end a compression's copies.
 */
export function reduceGemini(gemini: Gemini, record: JsonObject): void {
  const { beforeRewind } = gemini.own;
  gemini.own.beforeRewind = null;
  if (isObject(record.$set)) {
    const bare = Object.keys(record.$set).join() === "lastUpdated";
    if (bare && beforeRewind !== null) gemini.moveTo(beforeRewind);
    if ("messages" in record.$set) endCopying(gemini);
    readMetadata(gemini, record.$set);
  } else if ("$patch" in record) {
    endCopying(gemini);
  } else if (typeof record.$rewindTo === "string") {
    rewind(gemini, record.$rewindTo);
  } else if ("id" in record) {
    const message = gemini.parse(records.Message, record);
    if (message) readMessage(gemini, message);
  } else if ("sessionId" in record) {
    readMetadata(gemini, record);
  } else {
    gemini.skipUnknown(record.type);
  }
}

export function readMetadata(gemini: Gemini, record: JsonObject): void {
  const { sessionId, summary, startTime, kind } = fieldsOf(records.Metadata, record);
  gemini.time(startTime);
  gemini.setFact("sessionId", sessionId);
  if (sessionId) readOrigin(gemini, kind === "subagent");
  // A subagent's summary is its result.
  if (!gemini.state.parent) gemini.setFact("title", summary);
}

/** A log is `<project>/chats/<name>`, or `<project>/chats/<parent's id>/<name>` for a subagent, and names neither. */
function readOrigin(gemini: Gemini, isSubagent: boolean): void {
  const folder = dirname(gemini.own.path);
  if (isSubagent && basename(folder) !== "chats") gemini.setParent("subagent", basename(folder));
  const marker = join(folder, gemini.state.parent ? "../.." : "..", ".project_root");
  gemini.setFact(
    "cwd",
    attempt(() => readRange(marker, 0, MAX_PATH_BYTES).toString().trim()),
  );
}

function rewind(gemini: Gemini, id: string): void {
  const { own, state } = gemini;
  const seq = gemini.recall(id);
  // An unknown id drops everything, unless its line may have been the damaged one.
  if (seq === undefined && (state.skipped.damaged || state.skipped.overlong || state.skipped.malformed)) return;
  // The CLI undoes a prompt by itself only when it got no answer.
  if (state.turn.ending?.outcome !== "completed" || seq === undefined) own.beforeRewind = state.branch.tip;
  gemini.moveTo(seq && seq > 0 ? (gemini.entry(seq)?.previous ?? 0) : Math.abs(seq ?? 0));
}
