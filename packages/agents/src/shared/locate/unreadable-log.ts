import type { FileCache, Parser } from "./file-cache.ts";
import { readHead } from "./log-ends.ts";

const HEAD_BYTES = 16 << 10;

/** The names of the fields at a file's start. Null while even its first line is unfinished. */
const openingFields: Parser<Set<string> | null> = (path, { size }) => {
  const head = readHead(path, HEAD_BYTES).toString();
  if (size < HEAD_BYTES && !head.trimStart().includes("\n")) return null;
  return new Set(head.matchAll(/"(\w+)": ?/g).map(([, name = ""]) => name));
};

/** What every log of one agent looks like. */
export interface LogShape {
  name: RegExp;
  /** Its start has at least one of these fields. */
  fields: string[];
}

/** A file of these folders that has changed since then and is named like a log, but does not begin like one. */
export function findUnreadableLog(cache: FileCache, folders: string[], since: number, shape: LogShape): string | null {
  const paths = folders.flatMap((folder) =>
    cache.changedSince(folder, since, true).flatMap((name) => (shape.name.test(name) ? `${folder}/${name}` : [])),
  );
  const isUnreadable = (path: string) => {
    const found = cache.read(path, openingFields);
    return found !== null && !shape.fields.some((field) => found.has(field));
  };
  return paths.find(isUnreadable) ?? null;
}
