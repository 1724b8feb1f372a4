import { Activity } from "./activity.ts";
import { LongTexts } from "./long-texts.ts";
import { Messages } from "./messages.ts";
import type { Database } from "./open-database.ts";
import { RecordIds } from "./record-ids.ts";

/** The tables that hold what conversations contain, with their statements prepared once for all of them. */
export interface Tables {
  messages: Messages;
  activity: Activity;
  recordIds: RecordIds;
}

export function prepareTables(db: Database): Tables {
  const longTexts = new LongTexts(db);
  return { messages: new Messages(db, longTexts), activity: new Activity(db, longTexts), recordIds: new RecordIds(db) };
}
