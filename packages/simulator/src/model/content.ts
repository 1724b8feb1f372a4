import { z } from "zod";

/** Message content as three of the protocols send it: a string, or blocks of which some have text. */
export const texts = z
  .union([z.string(), z.array(z.object({ text: z.string().optional() }))])
  .nullish()
  .transform((content) =>
    typeof content === "string" ? [content] : (content ?? []).flatMap((block) => block.text ?? []),
  );

export const role = z
  .string()
  .transform((name) => (name === "user" || name === "assistant" || name === "tool" ? name : "system"));
