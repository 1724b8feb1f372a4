import { plainText } from "@shepherd/base/text";

/** Plain text, which may quote an agent and so loses any control sequences, or lines that are laid out already. */
export type Part = string | { lines: string[] };

type Host = Pick<NodeJS.Process, "env" | "cwd" | "stdout" | "stderr">;

/** Where a command was typed: its variables, its folder and its output. */
export class Shell {
  readonly env: Host["env"];
  readonly #host: Host;

  constructor(host: Host) {
    this.env = host.env;
    this.#host = host;
  }

  /** It is read only when needed, because that throws in a folder that has been deleted. */
  get cwd(): string {
    return this.#host.cwd();
  }

  get stderr(): Host["stderr"] {
    return this.#host.stderr;
  }

  printText(...parts: Part[]): void {
    const lines = parts.flatMap((part) => (typeof part === "string" ? plainText(part) : part.lines));
    this.#host.stdout.write(`${lines.join("\n")}\n`);
  }

  /** Prints `value` for `--json`, and otherwise the same in words. */
  print({ json }: { json?: boolean | undefined }, value: unknown, words: () => Part | Part[]): void {
    if (json) this.#host.stdout.write(`${JSON.stringify(value)}\n`);
    else this.printText(...[words()].flat());
  }

  /** Calls back once all that was printed has been written, and not at all if the reader has gone away. */
  afterPrinting(callback: () => void): void {
    this.#host.stdout.write("", (error) => error || callback());
  }
}
