import * as z from "zod";
import { fit, lenient, maybeText, parseObject } from "./fields.ts";

const ProviderError = z.object({
  error: z.object({
    message: z.string(),
    type: maybeText,
    status: maybeText,
    code: lenient(z.union([z.string(), z.number()])),
  }),
});

export const COMPACTED = "Conversation compacted";

/** A command that the person ran with `!`. */
export function shellNotice(command: string, output: string | null | undefined): string {
  return `! ${command}\n${output ?? ""}`.trimEnd();
}

/** Agents often quote a provider's reply whole. People want its message, and then its codes. */
export function errorNotice(text: string): string {
  const [start, end] = [text.indexOf("{"), text.lastIndexOf("}") + 1];
  const error = start < 0 ? undefined : fit(ProviderError, parseObject(text.slice(start, end)))?.error;
  if (!error) return text;
  const codes = [error.code, error.status, error.type].filter(Boolean).join(" ");
  return `${text.slice(0, start)}${error.message}${codes && ` (${codes})`}${text.slice(end)}`;
}
