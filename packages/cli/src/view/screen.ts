import { fstatSync } from "node:fs";
import { wantsColor } from "@shepherd/client/environment";
import { STDOUT } from "../output.ts";

export interface Screen {
  /** Cells that a table row may fill. */
  width: number;
  /** Cells at which prose wraps. A pipe gets lines as they were written. */
  wrapAt: number;
  color: boolean;
  now: number;
}

const PIPED_WIDTH = 200;
const NARROWEST = 20;

export function isTerminal(descriptor: number): boolean {
  // `node:tty` loads `node:net`, which a pipe can do without.
  return fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(descriptor);
}

export function screen(): Screen {
  const { COLUMNS } = process.env;
  const terminal = isTerminal(STDOUT);
  const columns = (terminal && process.stdout.columns) || Number.parseInt(COLUMNS ?? "", 10) || (terminal ? 80 : 0);
  const width = Math.max(columns || PIPED_WIDTH, NARROWEST);
  const color = wantsColor(process.env, terminal);
  return { width, wrapAt: columns ? width : Number.POSITIVE_INFINITY, color, now: Date.now() };
}

const TONES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36, mark: "1;33" };
export type Tone = keyof typeof TONES;

export function paint(text: string, tone: Tone | undefined, { color }: Pick<Screen, "color">): string {
  return color && tone && text ? `\x1b[${TONES[tone]}m${text}\x1b[0m` : text;
}
