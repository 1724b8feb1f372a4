import type { Plugin } from "esbuild";

/**
 * Makes an ES bundle get Node's own modules with `require`. Importing one evaluates every export, even those that Node
 * loads on first use, such as `fs.promises`, which costs a sixth of a short command's time.
 */
export const requireBuiltins: Plugin = {
  name: "require-builtins",
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "builtin" } : undefined,
    );
    build.onLoad({ filter: /^node:/, namespace: "builtin" }, ({ path }) => {
      // Each export is marked as pure, so that the bundle keeps only those that it uses.
      const exports = Object.keys(process.getBuiltinModule(path) ?? {}).map(
        (name) => `export const ${name} = /* @__PURE__ */ (() => require("${path}").${name})();`,
      );
      return { contents: exports.join("\n") };
    });
  },
};
