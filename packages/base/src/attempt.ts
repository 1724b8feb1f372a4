import type * as z from "zod";

/** Null when it throws. Files and processes come and go while they are looked at, and that is no fault. */
export function attempt<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}

/** Null unless the text is JSON of this shape. */
export function parseAs<Schema extends z.ZodType>(schema: Schema, text: string): z.output<Schema> | null {
  return attempt(() => schema.parse(JSON.parse(text.trim())));
}
