// Fails when a package's source imports a package that its row in docs/architecture.md does not allow.
import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const ROW = /^\| `([\w-]+)` \|[^|]+\|([^|]+)\|$/gm;
const SPECIFIER = /(?:from|import)\s*\(?"((?:@shepherd\/|\.\.\/)[^"]+)"/g;

function packageOf(specifier: string, file: string): string | undefined {
  return (specifier.startsWith(".") ? join(dirname(file), specifier) : specifier).split("/")[1];
}

process.chdir(join(import.meta.dirname, ".."));
const rows = readFileSync("docs/architecture.md", "utf8").matchAll(ROW);
const allowed = new Map([...rows].map(([, name, imports = ""]) => [name, imports]));

for (const file of globSync("packages/*/src/**/*.{ts,mjs}")) {
  const own = file.split("/")[1];
  const imports = allowed.get(own) ?? "";
  for (const [, specifier = ""] of readFileSync(file, "utf8").matchAll(SPECIFIER)) {
    const imported = packageOf(specifier, file);
    if (/herdr\/(src\/)?controller/.test(specifier) && own !== "launcher-core" && own !== "simulator") {
      console.error(`${file} imports ${specifier}, but ${own} is read-only.`);
      process.exitCode = 1;
    }
    if (imported === own || imports.trim() === "any" || imports.includes(`\`${imported}\``)) continue;
    console.error(`${file} imports ${specifier}, which docs/architecture.md does not allow to ${own}.`);
    process.exitCode = 1;
  }
}
