import { and, desc, sql } from "drizzle-orm";
import { recordIds } from "./index-schema.ts";
import type { Database } from "./open-database.ts";
import { baseOf } from "./row-ids.ts";
import { inRange, param, prepareReplace, rangeOf } from "./statements.ts";

/** The id of one of a log's records, and the number that its reader noted under it. */
export type Note = [id: string, value: number];

export function findNote(notes: Note[], id: string): number | undefined {
  return notes.findLast((note) => note[0] === id)?.[1];
}

/** What readers have noted under the ids of their logs' records. */
export class RecordIds {
  readonly #put;
  readonly #last;
  readonly #lastWith;
  readonly #delete;

  constructor(db: Database) {
    const own = inRange(recordIds.id);
    const newestFirst = desc(recordIds.id);
    const hasText = sql`instr(${recordIds.notes}, ${param("text")})`;
    this.#put = prepareReplace(db, recordIds);
    this.#last = db.select({ id: recordIds.id }).from(recordIds).where(own).orderBy(newestFirst).prepare();
    this.#lastWith = db.select().from(recordIds).where(and(own, hasText)).orderBy(newestFirst).prepare();
    this.#delete = db.delete(recordIds).where(own).prepare();
  }

  add(conversation: number, notes: Note[]): void {
    const last = this.#last.get(rangeOf(conversation))?.id ?? baseOf(conversation);
    this.#put({ id: last + 1, notes: JSON.stringify(notes) });
  }

  find(conversation: number, id: string): number | undefined {
    const row = this.#lastWith.get({ ...rangeOf(conversation), text: `[${JSON.stringify(id)},` });
    return row && findNote(JSON.parse(row.notes), id);
  }

  clear(conversation: number): void {
    this.#delete.run(rangeOf(conversation));
  }
}
