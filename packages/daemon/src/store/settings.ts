import type { Database } from "@shepherd/archive/store/open-database";
import { eq } from "drizzle-orm";
import * as z from "zod";
import { HostProgress, NotifyProgress } from "./records.ts";
import { settings } from "./state-schema.ts";

/** Each setting, with its value until it is set. */
const Values = z.object({
  sidebar: z.boolean().catch(false),
  notify: z.boolean().catch(false),
  notifyProgress: NotifyProgress.nullable().catch(null),
  hostProgress: z.record(z.string(), HostProgress).catch({}),
  /** A timestamp at which a daemon is known to have been watching. */
  watchedAt: z.number().nullable().catch(null),
  /** Rows that quote conversations have been deleted, and are still in the file until it is rewritten. */
  needsCompaction: z.boolean().catch(false),
});
type Values = z.infer<typeof Values>;

/** Single values that outlast the daemon. */
export class Settings {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  get<Name extends keyof Values>(name: Name): Values[Name] {
    const row = this.#db.select().from(settings).where(eq(settings.name, name)).get();
    return Values.parse({ [name]: row?.value })[name];
  }

  set<Name extends keyof Values>(name: Name, value: NonNullable<Values[Name]>): void {
    this.#db
      .insert(settings)
      .values({ name, value })
      .onConflictDoUpdate({ target: settings.name, set: { value } })
      .run();
  }
}
