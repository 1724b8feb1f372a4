// Fails when an import breaks a rule of docs/architecture.md.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readImports } from "./imports/graph.ts";
import { checkImports } from "./imports/rules.ts";

const root = join(import.meta.dirname, "..");
const faults = checkImports(readImports(root), readFileSync(join(root, "docs/architecture.md"), "utf8"));
if (faults.length > 0) {
  console.error([...faults, "The rules are in docs/architecture.md."].join("\n"));
  process.exitCode = 1;
}
