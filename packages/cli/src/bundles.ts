// `dist/cli.cjs` holds only the quick commands, so that it loads fast. The rest is in bundles beside it.

/** The bundles that export the `handlers` of commands. */
export type BundleName = "commands" | "doctor" | "host" | "log" | "mcp" | "top";

export function importBundle<Exports>(name: BundleName | "demo" | "recovery" | "widen"): Promise<Exports> {
  // A computed name keeps the bundler from inlining it.
  const file = `./${name}.mjs`;
  return import(file);
}

/** A CommonJS bundle spares Node the start of its loader for ES modules. */
export function requireBundle<Exports>(name: "dispatch"): Exports {
  const file = `./${name}.cjs`;
  return require(file);
}
