// The project's Markdown pages, for the tests that run what they show.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const REPOSITORY = join(import.meta.dirname, "../../..");

export const markdownPages = () =>
  globSync(["*.md", "{docs,skills}/**/*.md", "packages/*/{*.md,skills/**/*.md}"], { cwd: REPOSITORY }).sort();

export function readFromRepository(path: string): string {
  return readFileSync(join(REPOSITORY, path), "utf8").replaceAll("\r\n", "\n");
}

export function blocksIn(page: string, language: string): string[] {
  const fenced = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  return [...readFromRepository(page).matchAll(fenced)].map(([, block = ""]) => block);
}

/** Each `$ PROGRAM …` of a page's console blocks, with the output shown under it. */
export function examplesIn(page: string, program: string): { typed: string; shown: string }[] {
  return blocksIn(page, "console")
    .flatMap((block) => block.split(/^\$ /m).slice(1))
    .map((text) => text.split(/(?<!\\)\n(.*)/s))
    .map(([typed = "", shown = ""]) => ({ typed, shown }))
    .filter(({ typed }) => typed.startsWith(`${program} `));
}
