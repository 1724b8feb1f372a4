import type { Pieces } from "@shepherd/agents/model";
import { and, eq, sql } from "drizzle-orm";
import { longTexts } from "./index-schema.ts";
import type { Database } from "./open-database.ts";
import { param, prepareReplace } from "./statements.ts";

type Owner = Pick<typeof longTexts.$inferSelect, "ownerId" | "call">;

/** The whole of each message or tool input whose own row has only its ends. */
export class LongTexts {
  readonly #put;
  readonly #select;
  readonly #delete;

  constructor(db: Database) {
    const isOwned = and(eq(longTexts.ownerId, param("ownerId")), sql`${longTexts.call} is ${param("call")}`);
    this.#put = prepareReplace(db, longTexts);
    this.#select = db
      .select({ text: longTexts.text })
      .from(longTexts)
      .where(isOwned)
      .orderBy(longTexts.piece)
      .prepare();
    this.#delete = db.delete(longTexts).where(isOwned).prepare();
  }

  /** Returns the length of the whole. */
  put(owner: Owner, pieces: Pieces): number {
    this.#delete.run(owner);
    let [piece, chars] = [0, 0];
    for (const text of pieces) {
      this.#put({ ...owner, piece: piece++, text });
      chars += text.length;
    }
    return chars;
  }

  get(owner: Owner): string | undefined {
    const pieces = this.#select.all(owner);
    return pieces.length > 0 ? pieces.map(({ text }) => text).join("") : undefined;
  }
}
