// A path is cut at its start, because the file's name is the part that tells it from others.
import { fit, truncate, widthOf } from "../width.ts";

/** A word without its first folder, if it is a path that has one to lose. A URL keeps its host. */
function withoutFirstFolder(word: string): string {
  return word.includes("://") ? word : word.replace(/^(["'(]?|[\w-]+=)(?:…\/|\/)?[^/…="'(][^/=]*\/(?=[^/])/, "$1…/");
}

/** Drops leading folders, from the longest path first, until the text fits or only the files' names are left. */
export function withoutFolders(text: string, cells: number): string {
  let excess = widthOf(text) - cells;
  if (excess <= 0) return text;
  const words = text.split(" ").map((word) => ({ word }));
  // One slash alone may as well be `and/or` or a branch.
  const paths = words.filter(({ word }) => word.indexOf("/") !== word.lastIndexOf("/"));
  while (excess > 0 && paths.length > 0) {
    const longest = paths.reduce((one, other) => (other.word.length > one.word.length ? other : one));
    const shorter = withoutFirstFolder(longest.word);
    if (shorter === longest.word) paths.splice(paths.indexOf(longest), 1);
    excess -= widthOf(longest.word) - widthOf(shorter);
    longest.word = shorter;
  }
  return words.map(({ word }) => word).join(" ");
}

/** Fits text in `cells`. If dropping folders is not enough and it ends in a file's name, the cut comes before that. */
export function keepFileNames(text: string, cells: number): string {
  const short = withoutFolders(text, cells);
  if (widthOf(short) <= cells) return short;
  const slash = short.lastIndexOf("/");
  const name = short.slice(slash);
  const room = cells - widthOf(name);
  const isPath = slash > 0 && (/…\/\S+$/.test(short) || /^\S+( \S+){0,3}\.\w+$/.test(name));
  if (!isPath) return truncate(short, cells).text;
  if (room < 1) return truncate(name.slice(1), cells).text;
  const start = short.slice(0, Math.min(slash, fit(short, room - 1).end));
  return `${start.replace(/…$/, "")}…${name}`;
}
