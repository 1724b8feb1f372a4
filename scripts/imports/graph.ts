// Which source file imports which, type imports and `import()` included.
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Import {
  from: string;
  specifier: string;
  /** The source file that it names. Undefined for a library or a module of Node. */
  to: string | undefined;
  isTypeOnly: boolean;
}

// The formatter gives every import one of these shapes.
const STATIC_IMPORT = /^(?:import|export) (type )?(?:[\w*\s{},$]+ from )?"([^"]+)";/gm;
const DYNAMIC_IMPORT = /(typeof )?\bimport\("([^"]+)"\)/g;

/** `packages/daemon/src/api/read.ts` is in the package `daemon`. */
export const packageOf = (file: string) => file.split("/")[1] ?? "";

function resolve(root: string, from: string, specifier: string): string | undefined {
  if (specifier.startsWith(".")) return join(dirname(from), specifier);
  const [, name, path] = /^@shepherd\/([^/]+)\/?(.*)$/.exec(specifier) ?? [];
  if (!name) return undefined;
  const file = `packages/${name}/src/${path}.ts`;
  return existsSync(join(root, file)) ? file : join(`packages/${name}/src/${path}`, "index.ts");
}

export function readImports(root: string): Import[] {
  return globSync("packages/*/src/**/*.ts", { cwd: root })
    .sort()
    .flatMap((from) => {
      const source = readFileSync(join(root, from), "utf8");
      return [...source.matchAll(STATIC_IMPORT), ...source.matchAll(DYNAMIC_IMPORT)].map(
        ([, type, specifier = ""]) => ({
          from,
          specifier,
          to: resolve(root, from, specifier),
          isTypeOnly: type !== undefined,
        }),
      );
    });
}

/** Each cycle as its files in order, with the first repeated at the end. */
export function findCycles(imports: Import[]): string[][] {
  const byFile = Map.groupBy(imports, ({ from }) => from);
  const finished = new Set<string>();
  const cycles: string[][] = [];
  function visit(file: string, path: string[]): void {
    if (finished.has(file)) return;
    if (path.includes(file)) return void cycles.push([...path.slice(path.indexOf(file)), file]);
    for (const to of new Set(byFile.get(file)?.flatMap(({ to }) => to ?? []))) visit(to, [...path, file]);
    finished.add(file);
  }
  for (const file of byFile.keys()) visit(file, []);
  return cycles;
}

/** The imports that run when this file is loaded, directly or not. */
export function importsRunBy(entry: string, imports: Import[]): Import[] {
  const byFile = Map.groupBy(
    imports.filter(({ isTypeOnly }) => !isTypeOnly),
    ({ from }) => from,
  );
  const files = new Set([entry]);
  // A set's loop also visits what is added to it meanwhile.
  for (const file of files) for (const { to } of byFile.get(file) ?? []) if (to) files.add(to);
  return [...files].flatMap((file) => byFile.get(file) ?? []);
}
