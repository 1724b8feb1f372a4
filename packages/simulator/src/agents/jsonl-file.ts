import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";

/** A log that is created by its first record, and not held open. */
export class JsonlFile {
  readonly path: string;
  #pending: string | undefined;

  constructor(path: string) {
    this.path = path;
  }

  append(record: object): void {
    this.appendText(`${JSON.stringify(record)}\n`);
  }

  appendText(lines: string): void {
    if (this.#pending !== undefined) {
      this.#pending += lines;
    } else if (lines) {
      mkdirSync(dirname(this.path), { recursive: true });
      appendFileSync(this.path, lines);
    }
  }

  batch(write: () => void): void {
    if (this.#pending !== undefined) {
      write();
      return;
    }
    this.#pending = "";
    try {
      write();
    } finally {
      const lines = this.#pending;
      this.#pending = undefined;
      this.appendText(lines);
    }
  }

  read(): string {
    return existsSync(this.path) ? readFileSync(this.path, "utf8") : "";
  }

  readAfterHeader(): string {
    const text = this.read();
    return text.slice(text.indexOf("\n") + 1);
  }
}
