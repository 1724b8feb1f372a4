// A parsed value takes several times the memory of its JSON. So of a list with a great many items, only the ends are parsed
// with their line, and the middle is parsed a run of items at a time as it is stored.
import { isObject } from "../json.ts";

const RUN_ITEMS = 1000;
/** No agent's record lists this many messages or calls, which a reader would miss in the middle. */
const LONG_LIST_RUNS = 50;
const HEAD_RUNS = 10;
/** Deeper lists are parsed whole, so that a line of nothing but brackets cannot fill the memory here. */
const MAX_DEPTH = 32;
const [QUOTE, COMMA, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('",\\[]{}');

/** The JSON around the token that stands for a middle. As a block of text, it reaches the message if the list is one of blocks. */
export const PLACEHOLDER = { start: '{"type":"text","text":"', end: '"}' };

export interface ListMiddle {
  from: number;
  to: number;
  /** The JSON of some items at a time, without brackets. */
  runs: Buffer[];
}

/** The middle of each long list in a line of JSON, in the order in which the lists end. */
export function listMiddlesIn(line: Buffer): ListMiddle[] {
  const middles: ListMiddle[] = [];
  /** For each open list or object, its commas so far and the place of those that end a run. */
  const open: { commas: number; marks: number[] }[] = [];
  let depth = 0;
  for (let at = 0; at < line.length; at++) {
    const byte = line[at];
    const inner = open[depth - 1];
    if (byte === QUOTE) {
      for (at++; at < line.length && line[at] !== QUOTE; at++) if (line[at] === BACKSLASH) at++;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (++depth <= MAX_DEPTH) open[depth - 1] = { commas: 0, marks: [] };
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      if (byte === CLOSE_LIST && inner && inner.marks.length >= LONG_LIST_RUNS)
        middles.push(middleOf(line, inner.marks));
      depth = Math.max(depth - 1, 0);
    } else if (byte === COMMA && inner && ++inner.commas % RUN_ITEMS === 0) {
      inner.marks.push(at);
    }
  }
  return middles;
}

function middleOf(line: Buffer, marks: number[]): ListMiddle {
  const [first = 0, ...ends] = marks.slice(HEAD_RUNS - 1, -1);
  const runs = ends.map((end, index) => line.subarray((ends[index - 1] ?? first) + 1, end));
  return { from: first + 1, to: ends.at(-1) ?? first, runs };
}

/** Damage inside a middle was not seen when the line was parsed, so such a run is kept as it was written. */
function itemsOf(run: Buffer): unknown[] {
  try {
    return JSON.parse(`[${run}]`);
  } catch {
    return [run.toString()];
  }
}

/** A middle's items, to take the place of the whole placeholder. */
export function* middleAsJson({ runs }: ListMiddle): Generator<string> {
  for (const [index, run] of runs.entries()) yield (index > 0 ? "," : "") + JSON.stringify(itemsOf(run)).slice(1, -1);
}

/** A middle's items, one on each line, to take the place of the placeholder's text. */
export function* middleAsText({ runs }: ListMiddle): Generator<string> {
  const lineOf = (item: unknown) =>
    isObject(item) && typeof item.text === "string" ? item.text : JSON.stringify(item);
  for (const [index, run] of runs.entries()) yield (index > 0 ? "\n" : "") + itemsOf(run).map(lineOf).join("\n");
}
