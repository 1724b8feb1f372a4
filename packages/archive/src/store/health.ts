import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import { isWithin } from "@shepherd/base/paths";
import type { Logger } from "pino";
import { isCorrupt, rootCause } from "./open-database.ts";

export { rootCause };

/** Explains a failure of the disk or of permissions in the home. Undefined for any other error. */
export function storageFailure(error: unknown, home: string): ShepherdError | undefined {
  const cause = rootCause(error);
  const code = codeOf(cause) ?? "";
  const path = cause instanceof Error && "path" in cause && typeof cause.path === "string" ? cause.path : undefined;
  // Making the home can fail at a folder above it.
  if (path && !isWithin(home, path) && !isWithin(path, home)) return;
  if (/^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR)/.test(code)) {
    const advice = "Free some space there; Shepherd then catches up by itself.";
    return new ShepherdError("storage_failed", `Cannot write to ${home}: ${messageOf(cause)}. ${advice}`);
  }
  const refusals = path ? /^(EACCES|EPERM|EROFS|EEXIST|ENOTDIR|ENOENT)/ : /^SQLITE_(READONLY|CANTOPEN|PERM)/;
  if (!refusals.test(code)) return;
  const advice = "Make it a writable folder, or point SHEPHERD_HOME at one.";
  return new ShepherdError("home_unwritable", `Cannot write to ${home}: ${messageOf(cause)}. ${advice}`);
}

/** Where every failure of storage ends up, so that it is logged once and a corrupt database is replaced. */
export class Health {
  readonly #home: string;
  readonly #logger: Logger;
  readonly #onCorrupt: () => void;
  readonly #failures = new Map<string, ShepherdError>();

  constructor(home: string, logger: Logger, onCorrupt: () => void) {
    this.#home = home;
    this.#logger = logger;
    this.#onCorrupt = onCorrupt;
  }

  get failure(): ShepherdError | undefined {
    return this.#failures.values().next().value;
  }

  /** Logs an unexpected error, and returns the error that a client should see. */
  readonly fault = (error: unknown): ShepherdError => {
    this.#logger.error({ err: rootCause(error) }, "fault");
    if (isCorrupt(error)) {
      this.#onCorrupt();
      return new ShepherdError("daemon_lost", "A corrupt database is being rebuilt. Try again.");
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
