// In code mode the model calls its tools from JavaScript, and the log has only that script.
import { attempt } from "@shepherd/base/attempt";
import JSON5 from "json5";

const MAX_CALLS = 8;
const MAX_LITERAL_CHARS = 32_000;
const STRING_OR_BRACE = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[{}]/g;

/** The object literal that `text` begins with. */
function literalAt(text: string): unknown {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    depth += Number(token === "{") - Number(token === "}");
    if (depth === 0) return attempt(() => JSON5.parse(text.slice(0, index + 1)));
  }
  return undefined;
}

/** The arguments of a script's last calls of one tool, where they are written out and not computed. */
export function argumentsIn(script: string, tool: string): unknown[] {
  const afterCalls = script.split(`tools.${tool}(`).slice(1).slice(-MAX_CALLS);
  return afterCalls.flatMap((rest) => literalAt(rest.slice(0, MAX_LITERAL_CHARS)) ?? []);
}
