import { safeText } from "@shepherd/base/excerpt";
import { oneLine } from "@shepherd/base/text";

/** Text on one line. The mask needs line breaks to know some credentials, so text that loses any is masked first. */
export function joinLines(text: string): string {
  return oneLine(text.includes("\n") ? safeText(text) : text);
}
