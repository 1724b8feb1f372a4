import { crc32 } from "node:zlib";
import * as z from "zod";
import type { JsonObject } from "../json.ts";

export { isObject, type JsonObject } from "../json.ts";

/** A field that a record can do without: a value of another shape counts as absent, and the rest is still read. */
export function lenient<T extends z.ZodType>(schema: T) {
  return schema.nullish().catch(undefined);
}

/** Ids and names stay in a reader's state, which must stay small. */
export const Id = z.string().max(256);
export const maybeId = lenient(Id);
/** Some providers put a signature into a call's id, so a long one is shortened rather than refused. */
export const CallId = z.string().overwrite((id) => (id.length > 256 ? `${id.slice(0, 64)}~${crc32(id)}` : id));
export const maybeCallId = lenient(CallId);
export const maybeText = lenient(z.string());
export const maybeFlag = lenient(z.boolean());
export const maybeNumber = lenient(z.number());
export const maybeTime = lenient(z.union([z.string(), z.number()]));

/** A list in which a bad item costs only itself. */
export function listOf<T extends z.ZodType>(item: T) {
  return z.array(item.nullable().catch(null));
}

const compiled = new Map<z.ZodType, z.ZodType>();

/** Compiled, a schema checks several times faster. Compiling waits for the first use, since most logs need few. */
function fast<T>(schema: z.ZodType<T>): z.ZodType<T> {
  const known = compiled.get(schema) as z.ZodType<T> | undefined;
  if (known) return known;
  compiled.set(schema, z.compile(schema));
  return fast(schema);
}

/** `value` as `schema` describes it, or undefined if it does not fit. */
export function fit<T>(schema: z.ZodType<T>, value: unknown): T | undefined {
  return fast(schema).safeParse(value).data;
}

/** For a schema whose fields are all lenient, which therefore fits any object. */
export function fieldsOf<T>(schema: z.ZodType<T>, record: JsonObject): T {
  return fast(schema).parse(record);
}

/** The object that `text` holds, if it does. A byte order mark, or the NULs that a crash leaves, may surround it. */
export function parseObject(text: string): JsonObject | undefined {
  const start = text.charCodeAt(0) === 123 ? 0 : text.search(/[^\s\0]/);
  let end = text.length;
  while (text.charCodeAt(end - 1) <= 32) end--;
  // Throwing is slow, and a log may hold a great many lines that are not JSON at all.
  if (text[start] !== "{" || text[end - 1] !== "}") return undefined;
  try {
    return JSON.parse(text.slice(start, end));
  } catch {
    return undefined;
  }
}

/** The text of a message whose content is a string or a list of blocks. A picture with no words reads `[image]`. */
export function textOf(content: string | ({ type?: string | null; text?: string | null } | null)[]): string {
  if (typeof content === "string") return content;
  let text = "";
  for (const block of content) if (block?.text) text = text ? `${text}\n${block.text}` : block.text;
  return text || (content.some((block) => block?.type?.includes("image")) ? "[image]" : "");
}
