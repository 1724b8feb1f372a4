import { systemClock } from "@shepherd/base/clock";
import { pino } from "pino";
import { Eraser } from "../../src/store/eraser.ts";
import { IndexStore } from "../../src/store/index-store.ts";
import { openDatabase } from "../../src/store/open-database.ts";

/** Writes to a real `index.db` as a reader would, with no log behind it. */
export class IndexWriter {
  database;
  store;

  constructor(home) {
    this.database = openDatabase(home, "index", pino({ enabled: false }));
    this.store = new IndexStore(this.database);
  }

  /** `apply` is given a `MessageStore`. Returns the conversation's number. */
  write(id, apply, bytes = 2 ** 20) {
    const reader = { summary: {}, checkpoint: () => "" };
    const row = this.store.catalog.find(id);
    const batch = { apply, progress: null, bytes };
    return this.store.commit({ id, location: { kind: "test" }, row, reader, batch, now: 0, isFollowed: true }).number;
  }

  erase(id) {
    const row = this.store.catalog.find(id);
    if (row) new Eraser(this.database, this.store, systemClock).remove([row], "expired");
  }

  close() {
    this.database.$client.close();
  }
}
