// Turns the frames of a minified bundle back into source positions. Node's own support for source maps would load the
// map at every start and keep it in memory, so here it is read only when a new fault is logged.
import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { attempt } from "@shepherd/base/attempt";
import { RELEASE } from "@shepherd/base/release";

const FRAME = /^ {4}at (?:(.*?) \()?(?:async )?(.*):(\d+):(\d+)\)?$/;
const MAX_FRAMES = 12;
const KEPT_FRAMES = 1000;

interface Bundle {
  map: SourceMap;
  lines: string[];
}

/** A fault tends to repeat, and reading the map takes a noticeable time. */
const known = new Map<string, string>();

function loadBundle(path: string): Bundle | null {
  const code = readFileSync(path, "utf8");
  // An upgrade may have replaced both files since this daemon started.
  if (!code.includes(RELEASE)) return null;
  return { map: new SourceMap(JSON.parse(readFileSync(`${path}.map`, "utf8"))), lines: code.split("\n") };
}

/** A function is declared before its body, so the last use of its short name before the frame maps to its real name. */
function realName({ map, lines }: Bundle, short: string, line: number, column: number): string {
  const uses = new RegExp(`(?<![\\w$#])${short.replaceAll("$", "\\$")}(?![\\w$])`, "g");
  for (let row = line; row >= 0; row--) {
    const before = lines[row]?.slice(0, row === line ? column : undefined) ?? "";
    for (const { index } of [...before.matchAll(uses)].reverse()) {
      const origin = map.findOrigin(row + 1, index + 1);
      const entry = map.findEntry(row, index);
      if ("name" in origin && origin.name && "generatedColumn" in entry && entry.generatedColumn === index)
        return origin.name;
    }
  }
  return short;
}

function sourceFrame(bundle: Bundle, name: string, line: number, column: number): string | undefined {
  const origin = bundle.map.findOrigin(line, column);
  if (!("fileName" in origin)) return undefined;
  // Public methods, which follow a dot, keep their names in the bundle.
  const real = name.replace(/(?<![\w$.])[\w$]+(?![\w$ ])|#[\w$]+/g, (short) =>
    realName(bundle, short, line - 1, column - 1),
  );
  return `${real || "<anonymous>"} (${origin.fileName.replace(/^.*node_modules\/|^(\.\.\/)+/, "")}:${origin.lineNumber})`;
}

/** Where an error was thrown, innermost first. Nothing of its message is kept, since that can quote a conversation. */
export function framesOf({ stack = "", message }: Error): string[] {
  const bundles = new Map<string, Bundle | null>();
  const frames = stack
    .replace(message, "")
    .split("\n")
    .map((line) => FRAME.exec(line))
    .filter((match) => match !== null);
  if (known.size > KEPT_FRAMES) known.clear();
  return frames.slice(0, MAX_FRAMES).map(([text = "", name = "", path = "", line, column]) => {
    const cached = known.get(text);
    if (cached) return cached;
    if (!bundles.has(path))
      bundles.set(
        path,
        attempt(() => loadBundle(path)),
      );
    const bundle = bundles.get(path);
    const frame = (bundle && sourceFrame(bundle, name, Number(line), Number(column))) ?? text.slice("    at ".length);
    known.set(text, frame);
    return frame;
  });
}
