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
