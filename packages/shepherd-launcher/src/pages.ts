/** Agents' shell tools cut output that is much longer than this. */
const PAGE_CHARS = 24_000;

export interface Page {
  text: string;
  offset: number;
  /** Null on the last page. */
  nextOffset: number | null;
  chars: number;
}

/** Pages join up to the whole text, and none ends inside a surrogate pair. */
export function pageOf(whole: string, offset = 0, limit = PAGE_CHARS): Page {
  let end = offset + Math.max(1, limit);
  if ((whole.codePointAt(end - 1) ?? 0) > 0xffff) end++;
  return { text: whole.slice(offset, end), offset, nextOffset: end < whole.length ? end : null, chars: whole.length };
}

export function formatPage(name: string, { text, nextOffset, chars }: Page): string {
  if (nextOffset === null) return text;
  return `${text}\n[${nextOffset} of ${chars} characters. The rest: shepherd-launch show ${name} --offset ${nextOffset}]`;
}
