import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Metafile } from "esbuild";
import { LISTING_SOURCE, MODEL_LIBRARIES } from "./listed-models.ts";

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `## ${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : ""}\n`;
}

/** Bundled libraries ask that their licences travel with them, so each `dist` folder gets the ones that it holds. */
export function writeNotices(root: string, builds: Metafile[]): void {
  const outputs = builds.flatMap((build) => Object.entries(build.outputs));
  for (const [dist, bundles] of Map.groupBy(outputs, ([path]) => dirname(path))) {
    const inputs = bundles.flatMap(([, bundle]) => Object.keys(bundle.inputs));
    const libraries = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
    if (inputs.some((input) => LISTING_SOURCE.test(input))) for (const folder of MODEL_LIBRARIES) libraries.add(folder);
    const notices = [...libraries].map((folder) => noticeOf(resolve(root, folder))).sort();
    writeFileSync(join(root, dist, "THIRD-PARTY-NOTICES.md"), ["# Bundled libraries\n", ...notices].join("\n"));
  }
}
