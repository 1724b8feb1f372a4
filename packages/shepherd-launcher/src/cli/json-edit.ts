// Adds to and removes from a JSON text, and leaves every other byte of it alone.
import { isCollection, isPair, type Node, type Pair, parseDocument } from "yaml";

export type JsonPath = (string | number)[];

function spanOf(item: unknown): [start: number, end: number] {
  const [first, last] = isPair(item) ? [item.key, item.value] : [item, item];
  return [(first as Node).range?.[0] ?? 0, (last as Node).range?.[1] ?? 0];
}

/** JSON is YAML, and that parser knows where each value lies. */
function collectionAt(text: string, path: JsonPath) {
  const node = parseDocument(text).getIn(path, true);
  if (!isCollection(node)) return undefined;
  const items: unknown[] = node.items;
  return { inside: spanOf(node)[0] + 1, items, spans: items.map(spanOf) };
}

const splice = (text: string, start: number, end: number, added = "") => text.slice(0, start) + added + text.slice(end);

/** Appends to the list at `path`, making that list and the objects above it where they are missing. */
export function withAppended(text: string, path: string[], value: unknown): string {
  const depth = path.findIndex((_, at) => !collectionAt(text, path.slice(0, at + 1)));
  const [present, missing] = depth < 0 ? [path, []] : [path.slice(0, depth), path.slice(depth)];
  const { inside = 0, spans = [] } = collectionAt(text, present) ?? {};
  const last = spans.at(-1);
  const gap = last ? text.slice(text.slice(0, last[0]).trimEnd().length, last[0]) : "";
  const lead = /\r?\n.*$/.exec(gap)?.[0] ?? gap;

  const nested = missing.slice(1).reduceRight<unknown>((inner, key) => ({ [key]: inner }), [value]);
  const indent = /\n([ \t]+)/.exec(text)?.[1] ?? "  ";
  const json = JSON.stringify(missing.length > 0 ? nested : value, null, indent);
  const newline = lead.includes("\n") ? lead : text.includes("\r\n") ? "\r\n" : "\n";
  const item = (missing.length > 0 ? `"${missing[0]}": ` : "") + json.replaceAll("\n", newline);
  // In a collection that was empty, the item touches the bracket. That tells `withRemoved` to keep the collection.
  return last ? splice(text, last[1], last[1], `,${lead}${item}`) : splice(text, inside, inside, item);
}

/** Removes the value at `path`, and each collection that was there only for it. */
export function withRemoved(text: string, path: JsonPath): string {
  const { inside = 0, items = [], spans = [] } = collectionAt(text, path.slice(0, -1)) ?? {};
  const key = path.at(-1);
  const at = typeof key === "number" ? key : items.findIndex((item) => String((item as Pair).key) === key);
  const [[start, end] = [0, 0], before, after] = [spans[at], spans[at - 1], spans[at + 1]];
  if (before) return splice(text, before[1], end);
  if (after) return splice(text, start, after[0]);
  return start === inside || path.length === 1 ? splice(text, inside, end) : withRemoved(text, path.slice(0, -1));
}
