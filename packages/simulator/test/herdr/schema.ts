import { existsSync, readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { afterEach, expect } from "vitest";

const SCHEMA = new URL("../../../../../shared/reference/herdr-api.schema.json", import.meta.url);

function rootOf(line) {
  if (line.event) return line.event.includes(".") ? "subscription_event" : "event";
  return line.error ? "error_response" : "success_response";
}

/** Returns an `onLine` that fails the test for any line outside Herdr's own schema, when that is at hand. */
export function checkAgainstSchema() {
  if (!existsSync(SCHEMA)) return undefined;
  const ajv = new Ajv2020({ strict: false, validateFormats: false, inlineRefs: false });
  ajv.addSchema(JSON.parse(readFileSync(SCHEMA, "utf8")), "herdr");
  const lines = [];
  afterEach(() => {
    const invalid = lines.splice(0).filter((line) => !ajv.validate(`herdr#/schemas/${rootOf(line)}`, line));
    expect(invalid).toEqual([]);
  });
  return (line) => lines.push(JSON.parse(JSON.stringify(line)));
}
