import { Activity } from "./activity.ts";
import { LongTexts } from "./long-texts.ts";
import { Messages } from "./messages.ts";
import type { Database } from "./open-database.ts";
import { RecordIds } from "./record-ids.ts";
import { Replies } from "./replies.ts";

/** The tables that hold what conversations contain, with their statements prepared once for all of them. */
export interface Tables {
  messages: Messages;
  activity: Activity;
  replies: Replies;
  recordIds: RecordIds;
}

export function prepareTables(db: Database): Tables {
  const longTexts = new LongTexts(db);
  return {
    messages: new Messages(db, longTexts),
    activity: new Activity(db, longTexts),
    replies: new Replies(db),
    recordIds: new RecordIds(db),
  };
}
