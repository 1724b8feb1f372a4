// `generate` writes a migration for each database whose schema changed. `check` fails if one is missing or broken.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, globSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";

const SCRATCH = "node_modules/.cache/migrations";
const [action, ...options] = process.argv.slice(2);

function drizzleKit(...args: string[]): string {
  return execFileSync("drizzle-kit", [...args, "--dialect=sqlite"], { encoding: "utf8" });
}

function isCurrent(schema: string, folder: string): boolean {
  if (!existsSync(folder)) return false;
  drizzleKit("check", `--out=${folder}`);
  rmSync(SCRATCH, { recursive: true, force: true });
  mkdirSync(SCRATCH, { recursive: true });
  cpSync(folder, SCRATCH, { recursive: true });
  // drizzle-kit exits 0 on some failures, so its words count too.
  const unchanged = drizzleKit("generate", `--schema=${schema}`, `--out=${SCRATCH}`).includes("No schema changes");
  return unchanged && readdirSync(SCRATCH).length === readdirSync(folder).length;
}

process.chdir(join(import.meta.dirname, ".."));
for (const schema of globSync("packages/{archive,daemon}/src/*/*-schema.ts")) {
  const folder = join("drizzle", basename(schema, "-schema.ts"));
  if (action === "generate") {
    console.log(drizzleKit("generate", `--schema=${schema}`, `--out=${folder}`, ...options));
  } else if (isCurrent(schema, folder)) {
    console.log(`${folder} matches ${schema}`);
  } else {
    console.error(`${folder} is behind ${schema}. Run \`npm run db:generate\`.`);
    process.exitCode = 1;
  }
}
