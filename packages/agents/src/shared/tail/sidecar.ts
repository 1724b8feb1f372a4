import { coalesced } from "@shepherd/base/concurrency";
import { inspect } from "./files.ts";
import { type Cursor, eachLine, START, Tail } from "./tail.ts";

const STEP_BYTES = 256 * 1024;

type SessionOf = (line: string) => string | undefined;

const byPath = new Map<string, Sidecar>();

/** A line log that many conversations share. It is read once for all of them, and each one's latest line is kept. */
export class Sidecar {
  readonly path: string;
  /** Reads what is new. No conversation depends on it, so a file that cannot be read is passed over. */
  readonly update = coalesced(() => this.#update().catch(() => {}));
  readonly #sessionOf: SessionOf;
  readonly #lines = new Map<string, string>();
  #cursor: Cursor = START;

  private constructor(path: string, sessionOf: SessionOf) {
    this.path = path;
    this.#sessionOf = sessionOf;
  }

  static at(path: string, sessionOf: SessionOf): Sidecar {
    const sidecar = byPath.get(path) ?? new Sidecar(path, sessionOf);
    byPath.set(path, sidecar);
    return sidecar;
  }

  lineOf(sessionId: string | null): string | undefined {
    return sessionId === null ? undefined : this.#lines.get(sessionId);
  }

  async #update(): Promise<void> {
    const file = inspect(this.path);
    while (file && file.stamp !== this.#cursor.stampAtEnd) {
      const chunk = await new Tail().read(file, this.#cursor, STEP_BYTES);
      if (chunk.rewritten) this.#lines.clear();
      eachLine(chunk, (line) => {
        const sessionId = this.#sessionOf(line);
        if (sessionId) this.#lines.set(sessionId, line);
      });
      this.#cursor = chunk.cursor;
    }
  }
}
