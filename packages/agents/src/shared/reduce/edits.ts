import type { FileEdit } from "../../model.ts";

/** The lines that a diff adds and removes. Only a unified diff's own header may come before its first `@@`. */
export function countChanges(diff: string | (string | null)[]): Omit<FileEdit, "path"> {
  const lines = typeof diff === "string" ? diff.slice(Math.max(diff.search(/^@@/m), 0)).split("\n") : diff;
  const startingWith = (sign: string) => lines.reduce((sum, line) => sum + Number(line?.[0] === sign), 0);
  return { added: startingWith("+"), removed: startingWith("-") };
}

export function countLines(text: string): number {
  let lines = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}
