// Fails when an import breaks a rule of docs/architecture.md.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readImports } from "./imports/graph.ts";
import { checkPluginCalls, PLUGIN } from "./imports/read-only.ts";
import { checkImports } from "./imports/rules.ts";

const root = join(import.meta.dirname, "..");
const read = (file: string) => readFileSync(join(root, file), "utf8");
const faults = [
  ...checkImports(readImports(root), read("docs/architecture.md")),
  ...globSync(`${PLUGIN}src/**/*.ts`, { cwd: root }).flatMap((file) => checkPluginCalls(file, read(file))),
];
if (faults.length > 0) {
  console.error([...faults, "The rules are in docs/architecture.md."].join("\n"));
  process.exitCode = 1;
}
