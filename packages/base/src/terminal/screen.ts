import { fstatSync } from "node:fs";
import { styleText } from "node:util";
import type { Environment } from "../environment.ts";

/** What text is laid out for. */
export interface Screen {
  /** Cells that a table row may fill. */
  width: number;
  /** Cells at which prose wraps. A pipe gets lines as they were written. */
  wrapAt: number;
  color: boolean;
  /** The time from which ages are counted. */
  now: number;
}

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

const PIPED_WIDTH = 200;
const NARROWEST = 20;

export function isTerminal(descriptor: number): boolean {
  // Most output goes to a pipe, which need not pay for loading `node:tty`.
  return fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(descriptor);
}

/** By the conventions of `NO_COLOR` and `FORCE_COLOR`. Node's own check needs `process.stdout`, which is slow to set up. */
export function wantsColor({ NO_COLOR, FORCE_COLOR, TERM }: Environment, isTerminal: boolean): boolean {
  return !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : isTerminal && TERM !== "dumb");
}

/** The screen of standard output. */
export function screen(): Screen {
  const { COLUMNS } = process.env;
  const terminal = isTerminal(STDOUT);
  const columns = (terminal && process.stdout.columns) || Number.parseInt(COLUMNS ?? "", 10) || (terminal ? 80 : 0);
  const width = Math.max(columns || PIPED_WIDTH, NARROWEST);
  const color = wantsColor(process.env, terminal);
  return { width, wrapAt: columns ? width : Number.POSITIVE_INFINITY, color, now: Date.now() };
}

export type Tone = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan" | "highlight";

export function paint(text: string, tone: Tone | undefined, { color }: Pick<Screen, "color">): string {
  if (!color || !tone || !text) return text;
  return styleText(tone === "highlight" ? ["bold", "yellow"] : tone, text, { validateStream: false });
}
