import type { ForegroundProcess } from "@shepherd/herdr";
import { parseKey } from "./keys.ts";
import type { Terminal, TerminalFacts } from "./model.ts";

export interface TerminalScript {
  launch(kind: string, args: string[]): void;
  prompt(text: string): void;
  keys(keys: string[]): void;
}

/** A terminal that runs no program. A test sets its screen, and is told what is typed into it. */
export class ScriptedTerminal implements Terminal {
  readonly cwd: string;
  processes: ForegroundProcess[] = [];
  screen = "";
  readonly #script: TerminalScript;
  readonly #readyAt: number;
  #typed = "";
  #closed = false;

  constructor(cwd: string, shellStartMs: number, script: TerminalScript) {
    this.cwd = cwd;
    this.#script = script;
    this.#readyAt = Date.now() + shellStartMs;
  }

  facts(): TerminalFacts {
    const [leader] = this.processes;
    const foregroundCwd = leader?.cwd ?? this.cwd;
    return { cwd: this.cwd, foregroundCwd, groupId: leader?.pid, processes: this.processes };
  }

  isAtPrompt(): boolean {
    return this.processes.length === 0 && Date.now() >= this.#readyAt;
  }

  launch(kind: string, args: string[]): void {
    setImmediate(() => this.#closed || this.#script.launch(kind, args));
  }

  write(text: string): void {
    this.#typed += text;
  }

  /** Enter after some text is a prompt; any other key is just a key. */
  press(keys: string[]): void {
    if (this.#closed || keys.length === 0) return;
    const text = this.#typed;
    if (text && keys.map(parseKey).includes("Enter")) {
      this.#typed = "";
      this.#script.prompt(text);
    } else {
      this.#script.keys(keys);
    }
  }

  read(): string {
    return this.screen;
  }

  close(): void {
    this.#closed = true;
  }
}
