import { createInterface } from "node:readline/promises";
import { styleText } from "node:util";
import { wantsColor } from "@shepherd/base/terminal/screen";
import type { Environment, Finished } from "../child.ts";

/** Where the tour is shown: a terminal, a pipe, or one JSON object. */
export class DemoOutput {
  readonly interactive: boolean;
  /** Makes a command whose output is captured lay it out as it would here. */
  readonly env: Environment;
  readonly #json: boolean;
  readonly #color: boolean;
  readonly #steps: { command: string; output: unknown }[] = [];
  readonly #signal: AbortSignal;

  constructor(json: boolean, signal: AbortSignal) {
    const { stdin, stdout, env } = process;
    this.#json = json;
    this.#signal = signal;
    this.#color = wantsColor(env, stdout.isTTY);
    this.interactive = !json && Boolean(stdin.isTTY && stdout.isTTY);
    this.env = {
      COLUMNS: String(stdout.columns || env.COLUMNS || 120),
      ...(this.#color ? { FORCE_COLOR: "1" } : { NO_COLOR: "1" }),
      ...(env.TERM && { TERM: env.TERM }),
      ...(env.TZ && { TZ: env.TZ }),
    };
  }

  heading(text: string): void {
    this.#print(`\n${this.#paint("bold", text)}`);
  }

  note(text: string): void {
    this.#print(this.#paint("dim", text));
  }

  async command(args: string[], run: (args: string[]) => Promise<Finished>): Promise<void> {
    const command = `shepherd ${args.join(" ")}`;
    this.#print(`${this.#paint("dim", "$")} ${this.#paint("cyan", command)}`);
    const { code, stdout, stderr } = await run(this.#json ? [...args, "--json"] : args);
    this.#signal.throwIfAborted();
    if (code !== 0) throw new Error(`The demo's \`${command}\` failed: ${stderr.trim()}`);
    if (this.#json) this.#steps.push({ command, output: JSON.parse(stdout) });
    else this.#print(stdout.trimEnd());
  }

  /** On a terminal, waits for Enter. Rejects on Ctrl+C or Ctrl+D. */
  async pause(next: string): Promise<void> {
    this.#signal.throwIfAborted();
    if (!this.interactive) return;
    const keyboard = createInterface(process.stdin, process.stdout);
    this.#print("");
    try {
      await keyboard.question(this.#paint("dim", `Enter: ${next} · Ctrl+C: quit `), { signal: this.#signal });
    } catch (error) {
      this.#print("");
      throw error;
    } finally {
      keyboard.close();
    }
    // These escape codes erase the prompt.
    process.stdout.write("\x1b[2A\r\x1b[J");
  }

  finish(): void {
    if (this.#json) process.stdout.write(`${JSON.stringify({ simulated: true, steps: this.#steps })}\n`);
  }

  #paint(style: "bold" | "dim" | "cyan", text: string): string {
    return this.#color ? styleText(style, text, { validateStream: false }) : text;
  }

  #print(line: string): void {
    if (!this.#json) process.stdout.write(`${line}\n`);
  }
}
