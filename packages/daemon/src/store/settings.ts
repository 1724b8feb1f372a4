import type { Database } from "@shepherd/archive/store/open-database";
import { eq } from "drizzle-orm";
import { settings } from "./state-schema.ts";

/** Switches that commands set and the daemon remembers. Each is off until set. */
export class Settings {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  isOn(name: "sidebar"): boolean {
    return this.#db.select().from(settings).where(eq(settings.name, name)).get()?.value === true;
  }

  set(name: "sidebar", value: boolean): void {
    this.#db
      .insert(settings)
      .values({ name, value })
      .onConflictDoUpdate({ target: settings.name, set: { value } })
      .run();
  }
}
