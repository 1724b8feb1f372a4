import { Activity } from "./activity.ts";
import { LongTexts } from "./long-texts.ts";
import { Messages } from "./messages.ts";
import type { Database } from "./open-database.ts";
import { ReadCache } from "./read-cache.ts";
import { RecordIds } from "./record-ids.ts";
import { Replies } from "./replies.ts";
import { TextBlocks } from "./text-blocks.ts";

/** The tables that hold what conversations contain, with their statements prepared once for all of them. */
export interface Tables {
  messages: Messages;
  activity: Activity;
  replies: Replies;
  recordIds: RecordIds;
  blocks: TextBlocks;
  cache: ReadCache;
}

export function prepareTables(db: Database): Tables {
  const longTexts = new LongTexts(db);
  const blocks = new TextBlocks(db.$client);
  const cache = new ReadCache();
  return {
    blocks,
    cache,
    messages: new Messages(db, longTexts, blocks),
    activity: new Activity(db, longTexts, blocks, cache),
    replies: new Replies(db),
    recordIds: new RecordIds(db),
  };
}
