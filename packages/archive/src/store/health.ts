import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import type { Logger } from "pino";
import { isCorrupt } from "./open-database.ts";

/** drizzle wraps SQLite's error in one that quotes the query's values, which may be conversation text. */
export function rootCause(error: unknown): unknown {
  return error instanceof Error && !codeOf(error) && error.cause ? rootCause(error.cause) : error;
}

/** Words a failure of the disk or of permissions; undefined for any other error. */
export function storageFailure(error: unknown, home: string): ShepherdError | undefined {
  const cause = rootCause(error);
  const code = codeOf(cause) ?? "";
  if (/^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR)/.test(code)) {
    const advice = "Free some space there; Shepherd then catches up by itself.";
    return new ShepherdError("storage_failed", `Cannot write to ${home}: ${messageOf(cause)}. ${advice}`);
  }
  if (!/^(EACCES|EPERM|EROFS|EEXIST|ENOTDIR|ENOENT|SQLITE_READONLY|SQLITE_CANTOPEN|SQLITE_PERM)/.test(code)) return;
  const advice = "Make it a writable folder, or point SHEPHERD_HOME at one.";
  return new ShepherdError("home_unwritable", `Cannot write to ${home}: ${messageOf(cause)}. ${advice}`);
}

/** Where every failure of storage ends up, so that it is told once and a ruined database is replaced. */
export class Health {
  readonly #home: string;
  readonly #log: Logger;
  readonly #onRuined: () => void;
  readonly #failures = new Map<string, ShepherdError>();

  constructor(home: string, log: Logger, onRuined: () => void) {
    this.#home = home;
    this.#log = log;
    this.#onRuined = onRuined;
  }

  get failure(): ShepherdError | undefined {
    return this.#failures.values().next().value;
  }

  /** Logs an unexpected error, and gives the words for a client. */
  readonly fault = (error: unknown): ShepherdError => {
    this.#log.error({ err: rootCause(error) }, "fault");
    if (isCorrupt(error)) {
      this.#onRuined();
      return new ShepherdError("daemon_lost", "A ruined database is being rebuilt. Try again.");
    }
    const advice = `See ${this.#home}/daemon.log, and report it with the output of \`shepherd doctor\`.`;
    return (
      storageFailure(error, this.#home) ??
      new ShepherdError("internal", `The daemon failed: ${messageOf(rootCause(error))}. ${advice}`)
    );
  };

  failed(database: string, error: unknown): void {
    if (!this.#failures.has(database) || isCorrupt(error)) this.#failures.set(database, this.fault(error));
  }

  succeeded(database: string): void {
    this.#failures.delete(database);
  }
}
