/** The bundles beside `dist/cli.cjs`. The commands of `commands/quick.ts` run without one. */
interface Bundles {
  commands: typeof import("./commands/index.ts");
  doctor: typeof import("./doctor/index.ts");
  log: typeof import("./commands/log.ts");
  mcp: typeof import("./mcp/index.ts");
  top: typeof import("./top/index.ts");
}

export type BundleName = keyof Bundles;

export function importBundle(name: string) {
  // A computed name keeps the bundler from inlining it.
  const file = `./${name}.mjs`;
  return import(file);
}

export const load: <Name extends BundleName>(name: Name) => Promise<Bundles[Name]> = importBundle;
