// Writes docs/api.schema.json from the protocol's zod schemas. With `--check`, fails if that file is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { apiSchema } from "../packages/protocol/src/api-schema.ts";

const path = join(import.meta.dirname, "../docs/api.schema.json");
const current = `${JSON.stringify(apiSchema(), null, 2)}\n`;

if (!process.argv.includes("--check")) writeFileSync(path, current);
else if (readFileSync(path, "utf8") !== current) {
  console.error("docs/api.schema.json is out of date. Run `npm run api:generate`.");
  process.exitCode = 1;
}
