import { readFileSync, writeFileSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Environment } from "../child.ts";

export const IS_MACOS = process.platform === "darwin";

/** Lets Node programs on Linux run as they would on macOS. On a Mac it changes nothing, and they meet the real system. */
export class Macos {
  /** The variables for such a program, which its children inherit. */
  readonly env: Environment;
  readonly #folder: string;

  /** `folder` is a scratch folder. */
  constructor(folder: string) {
    this.#folder = folder;
    writeFileSync(join(folder, "runs"), "");
    const standIns = {
      NODE_OPTIONS: `--import=${pathToFileURL(join(import.meta.dirname, "preload.ts"))}`,
      STAND_IN_FOLDER: folder,
      // Every program must work out the same second for one start. The tick keeps that from being too late.
      STAND_IN_BOOTED_AT: String(Math.floor(Date.now() - uptime() * 1000) - 20),
    };
    this.env = IS_MACOS ? {} : standIns;
  }

  /** The command line of each run of a stand-in so far. */
  get runs(): string[] {
    return readFileSync(join(this.#folder, "runs"), "utf8").split("\n").slice(0, -1);
  }

  /** From now on neither `ps` nor `lsof` can be run. */
  enterSandbox(): void {
    writeFileSync(join(this.#folder, "sandboxed"), "");
  }
}
