// The thread that compacts `index.db`, which takes too long for the daemon's own. It ends when it is done.
import { workerData } from "node:worker_threads";
import Sqlite from "better-sqlite3";
import { compact, tuneWriter } from "./sqlite.ts";

const sqlite = new Sqlite(workerData, { fileMustExist: true });
try {
  tuneWriter(sqlite);
  compact(sqlite);
} finally {
  sqlite.close();
}
