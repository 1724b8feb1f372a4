// Lets the launcher's bundled extension use Pi's own packages. packages/shepherd-launcher/src/pi/entry.ts says why.
import type { Plugin } from "esbuild";

const PI_PACKAGES = /^@mariozechner\//;

/** For the entry: leaves Pi's packages for Pi to resolve, and points at the built bundle. */
export const lendPiPackages: Plugin = {
  name: "lend-pi-packages",
  setup(build) {
    build.onResolve({ filter: PI_PACKAGES }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: /^\.\/extension\.ts$/ }, () => ({ path: "./pi-extension.mjs", external: true }));
  },
};

/** For the bundle: takes Pi's packages from where the entry left them. */
export const borrowPiPackages: Plugin = {
  name: "borrow-pi-packages",
  setup(build) {
    build.onResolve({ filter: PI_PACKAGES }, ({ path }) => ({ path, namespace: "pi" }));
    build.onLoad({ filter: /./, namespace: "pi" }, ({ path }) => ({
      contents: `module.exports = globalThis[Symbol.for("shepherd:pi-packages")][${JSON.stringify(path)}];`,
    }));
  },
};
