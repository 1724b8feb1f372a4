// The rules for imports. Most are read from the tables of docs/architecture.md, so that the page stays true.
import { findCycles, type Import, importsRunBy, packageOf } from "./graph.ts";
import { checkReadOnly } from "./read-only.ts";

const PI_EXTENSION = "packages/shepherd-pi/src/index.ts";

/** Each table of a Markdown page as rows of cells, the header first. */
function tablesIn(markdown: string): string[][][] {
  return (markdown.match(/^(?:\|.*\n)+/gm) ?? []).map((table) =>
    table
      .trimEnd()
      .split("\n")
      .toSpliced(1, 1)
      .map((row) =>
        row
          .split("|")
          .slice(1, -1)
          .map((cell) => cell.trim()),
      ),
  );
}

const namesIn = (cell = "") => Array.from(cell.matchAll(/`([^`]+)`/g), ([, name = ""]) => name);

/** The table headed `packages/` says in its last column what each package may import. */
function checkPackages(imports: Import[], rows: string[][]): string[] {
  const allowed = new Map(rows.flatMap((row) => namesIn(row[0]).map((name) => [name, row.at(-1)] as const)));
  return imports.flatMap(({ from, to }) => {
    const own = packageOf(from);
    const cell = allowed.get(own);
    if (cell === undefined) return `The table of packages has no row for ${own}.`;
    if (!to || cell === "any" || [own, ...namesIn(cell)].includes(packageOf(to))) return [];
    return `${from} imports ${to}, but ${own} may not import ${packageOf(to)}.`;
  });
}

/**
 * A table headed with a source folder and "lowest first" names that folder's parts, and each may import only those
 * named before it. Files directly in the folder that it does not name come last.
 */
function checkOrder(imports: Import[], folder: string, rows: string[][]): string[] {
  const parts = rows.flatMap((row) => namesIn(row[0]));
  const partOf = (file: string) => /^[^/]+\/?/.exec(file.slice(folder.length))?.[0] ?? "";
  const rankOf = (file: string) => (parts.includes(partOf(file)) ? parts.indexOf(partOf(file)) : parts.length);
  return imports.flatMap(({ from, to }) => {
    if (!from.startsWith(folder)) return [];
    if (partOf(from).endsWith("/") && !parts.includes(partOf(from)))
      return `The table of ${folder} has no row for ${partOf(from)}.`;
    if (!to?.startsWith(folder) || rankOf(to) <= rankOf(from)) return [];
    return `${from} imports ${to}, but ${partOf(from)} may import only what the table of ${folder} names before it.`;
  });
}

/** Pi loads the extension from source, in an install that has no `node_modules`, and provides only its own packages. */
function checkPiExtension(imports: Import[]): string[] {
  return importsRunBy(PI_EXTENSION, imports)
    .filter(({ specifier }) => !/^(\.|node:|@mariozechner\/)/.test(specifier))
    .map(
      ({ from, specifier }) =>
        `Pi loads ${from} from source, where ${specifier} cannot be found. Use a relative path or a type import.`,
    );
}

/** One sentence for each broken rule. */
export function checkImports(imports: Import[], architecture: string): string[] {
  const tables = tablesIn(architecture).map(([[heading = ""] = [], ...rows]) => ({ heading, rows }));
  const faults = [
    ...checkPackages(imports, tables.find(({ heading }) => heading === "`packages/`")?.rows ?? []),
    ...tables.flatMap(({ heading, rows }) =>
      heading.endsWith("lowest first") ? checkOrder(imports, namesIn(heading)[0] ?? "", rows) : [],
    ),
    ...checkReadOnly(imports),
    ...checkPiExtension(imports),
    ...findCycles(imports).map((cycle) => `These files import each other: ${cycle.join(" → ")}`),
  ];
  return [...new Set(faults)];
}
