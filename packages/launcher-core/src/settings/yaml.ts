import { readFileSync } from "node:fs";
import { ShepherdError } from "@shepherd/base/errors";
import { ifPresent } from "@shepherd/system/files";
import { isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import * as z from "zod";
import { refuseNewer } from "../store/json.ts";

/** A settings file as an editor may have saved it, without its BOM and with plain line ends. */
export function readSettingsText(path: string): string | undefined {
  const bytes = ifPresent(() => readFileSync(path));
  return bytes && new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

/** YAML reads a key with no value as null, which is treated here as if the key were absent. */
const dropNulls = (_key: unknown, value: unknown) => value ?? undefined;

/** Options for `safeParse` that make the error for an unknown key list the known ones. */
export const LIST_KNOWN_KEYS: z.core.ParseContext<z.core.$ZodIssue> = {
  error: (issue) =>
    issue.code === "unrecognized_keys" && issue.inst instanceof z.ZodObject
      ? `unknown key ${issue.keys.join(", ")}. The keys here are: ${Object.keys(issue.inst.shape).join(", ")}`
      : undefined,
};

/** Each error names its line. `lineOf` does the same for faults that the caller finds later. */
export function parseYaml<T>(path: string, text: string, schema: z.ZodType<T>) {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineOf = (keys: readonly PropertyKey[]): number => {
    if (keys.length === 0) return 1;
    const parent = document.getIn(keys.slice(0, -1), true);
    const key = isMap(parent) && parent.items.find((pair) => isScalar(pair.key) && pair.key.value === keys.at(-1))?.key;
    const node = key || document.getIn(keys, true);
    return isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : lineOf(keys.slice(0, -1));
  };
  const refuse = (faults: string[]) =>
    new ShepherdError("invalid_file", faults.map((fault) => `${path}:${fault}`).join("\n"));

  const [error] = document.errors;
  if (error) throw refuse([`${lineCounter.linePos(error.pos[0]).line}: ${error.message}`]);
  const data: unknown = document.toJS({ reviver: dropNulls }) ?? {};
  refuseNewer(path, data);
  const parsed = schema.safeParse(data, LIST_KNOWN_KEYS);
  if (parsed.success) return { value: parsed.data, lineOf };
  throw refuse(
    parsed.error.issues.map((issue) => {
      const line = lineOf(issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path);
      return `${line}: ${describeIssue(issue)}`;
    }),
  );
}

export function describeIssue({ path, message }: z.core.$ZodIssue): string {
  // Indexes are left out, because a reader would take one for a second line number.
  const keys = path.filter((key) => typeof key === "string");
  return keys.length > 0 ? `${keys.join(".")}: ${message}` : message;
}
