import type { Plugin } from "esbuild";

const DESCRIPTOR = /\/agents\/src\/[^/]+\/index\.ts$/;

/** The part of a kind's folder that each loader of its descriptor imports. */
export type AgentPart = "read" | "discover" | "locate" | "launch";

/**
 * Keeps all other parts of every kind out of a bundle. A part that is kept is evaluated on first use, but stays in the
 * same file: a running daemon would not find a separate chunk once an upgrade had replaced `dist`.
 */
export function agentParts(...kept: AgentPart[]): Plugin {
  return {
    name: "agent-parts",
    setup(build) {
      build.onResolve({ filter: /^\.\/(read|discover|locate|launch)\b/ }, ({ path, importer, kind }) => {
        const isLeftOut =
          kind === "dynamic-import" && DESCRIPTOR.test(importer) && !kept.some((part) => path.startsWith(`./${part}`));
        return isLeftOut ? { path, external: true } : undefined;
      });
    },
  };
}

/** Replaces the module that lists the agents' variables with its values, which keeps every descriptor out of a bundle. */
export const variableNames: Plugin = {
  name: "variable-names",
  setup: (build) =>
    build.onLoad({ filter: /\/agents\/src\/variable-names\.ts$/ }, async ({ path }) => ({
      contents: JSON.stringify({ ...(await import(path)) }),
      loader: "json",
    })),
};
