import { maskArguments } from "./credentials/arguments.ts";
import { maskAssignments } from "./credentials/assignments.ts";
import { maskHeaders } from "./credentials/headers.ts";
import { maskTokens } from "./credentials/tokens.ts";

// A pattern in `credentials/` starts with a literal and bounds its repeats, so masking takes linear time on any text.
// Tokens go last, so that a value which merely contains one is still masked whole.
const PASSES = [maskHeaders, maskAssignments, maskArguments, maskTokens];

/** Replaces credentials, which are known either by their format or by the name that stands before them. */
export function maskCredentials(text: string): string {
  return PASSES.reduce((masked, pass) => pass(masked), text);
}

/** Further than any pattern but a private key's reaches across the ends of lines. */
const REACH_CHARS = 700;

/**
 * Whether masking could change the first or the last `chars` of a text. Where the rest of a long text will be cut
 * anyway, this costs far less than masking it all.
 */
export function mayMaskEnds(text: string, chars: number): boolean {
  const headEnd = text.indexOf("\n", chars);
  const tailStart = text.lastIndexOf("\n", text.length - chars - REACH_CHARS);
  if (headEnd < 0 || tailStart <= headEnd || /PRIVATE KEY/.test(text)) return true;
  return [text.slice(0, headEnd), text.slice(tailStart)].some((end) => maskCredentials(end) !== end);
}
