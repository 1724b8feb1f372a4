import { chmodSync, cpSync, globSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { type AgentPart, agentParts, variableNames } from "./agent-parts.ts";
import { listedModels } from "./listed-models.ts";
import { writeNotices } from "./notices.ts";
import { borrowPiPackages, lendPiPackages } from "./pi-plugins.ts";
import { requireBuiltins } from "./require-builtins.ts";

const root = join(import.meta.dirname, "..");
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const common: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node22",
  minify: true,
  logLevel: "warning",
  define: { SHEPHERD_RELEASE: JSON.stringify(`${version}+${Date.now()}`) },
};

// Bundled CommonJS needs `require`, and better-sqlite3 looks for its binary in `__dirname/../prebuilds`.
const COMMONJS_SHIM = [
  'import { createRequire as __createRequire } from "node:module";',
  "const require = __createRequire(import.meta.url);",
  'const __dirname = import.meta.dirname + "/prebuilds";',
].join("");

/** A bundle that is loaded on demand, so its size costs the quick commands nothing. */
function module(entry: string, outfile: string, options: BuildOptions = {}): BuildOptions {
  return { ...common, entryPoints: [entry], outfile, format: "esm", banner: { js: COMMONJS_SHIM }, ...options };
}

/** A small part of the command. CommonJS starts faster. */
function script(entry: string, outfile: string, options: BuildOptions = {}): BuildOptions {
  const define = { ...common.define, "import.meta.dirname": "__dirname" };
  return { ...common, entryPoints: [entry], outfile, format: "cjs", define, plugins: [variableNames], ...options };
}

/** Lets an old Node get as far as the version check. */
const OLD_NODE = { target: "node12.22" };

const LAUNCHER = "packages/shepherd-launcher";

const handlerBundle = (source: string) => `cli-${basename(source, ".ts")}.mjs`;

/** Makes the launcher's command import each file of handlers, except `kept`, from a bundle of its own. */
const handlersApart = (kept?: string): Plugin => ({
  name: "handlers-apart",
  setup: (build) =>
    build.onResolve({ filter: /^\.\/handlers\// }, ({ path }) =>
      basename(path) === kept ? undefined : { path: `./${handlerBundle(path)}`, external: true },
    ),
});

const bundles = [
  script("packages/cli/src/index.ts", "dist/cli.cjs", { ...OLD_NODE, banner: { js: "#!/usr/bin/env node" } }),
  script("packages/cli/src/main.ts", "dist/quick.cjs", OLD_NODE),
  script("packages/cli/src/dispatch.ts", "dist/dispatch.cjs", OLD_NODE),
  script("packages/cli/src/commands/index.ts", "dist/commands.cjs"),
  script("packages/cli/src/commands/daemon.ts", "dist/lifecycle.cjs"),
  script("packages/cli/src/recovery.ts", "dist/recovery.cjs"),
  script("packages/cli/src/hosts/ask.ts", "dist/widen.cjs"),
  module("packages/cli/src/commands/log.ts", "dist/log.mjs"),
  module("packages/cli/src/doctor/index.ts", "dist/doctor.mjs"),
  module("packages/cli/src/hosts/commands.ts", "dist/host.mjs"),
  module("packages/cli/src/mcp/index.ts", "dist/mcp.mjs"),
  module("packages/cli/src/top/index.ts", "dist/top.mjs"),

  module("packages/daemon/src/executable.ts", "dist/daemon.mjs", { plugins: [requireBuiltins] }),
  script("packages/daemon/src/main.ts", "dist/daemon-main.cjs", {
    // better-sqlite3 looks for its binary in `__dirname/../prebuilds`.
    banner: { js: '"use strict";const __dist = __dirname; __dirname += "/prebuilds";' },
    define: { ...common.define, "import.meta.dirname": "__dist" },
    // Cached code has no `import()`, so this turns each into `require`.
    supported: { "dynamic-import": false },
    plugins: [],
    // The map is not linked from the bundle. The daemon reads it only to log a fault.
    sourcemap: "external",
    sourcesContent: false,
  }),
  module("packages/archive/src/search/worker.ts", "dist/search-worker.mjs"),
  module("packages/archive/src/store/compaction-worker.ts", "dist/compaction-worker.mjs"),
  module("packages/simulator/src/demo/index.ts", "dist/demo.mjs"),

  module(`${LAUNCHER}/src/cli/executable.ts`, `${LAUNCHER}/dist/cli.mjs`, {
    banner: { js: `#!/usr/bin/env node\n${COMMONJS_SHIM}` },
    plugins: [requireBuiltins],
  }),
  script(`${LAUNCHER}/src/cli/main.ts`, `${LAUNCHER}/dist/cli-quick.cjs`, {
    plugins: [handlersApart("list.ts"), variableNames],
  }),
  module(`${LAUNCHER}/src/cli/main.ts`, `${LAUNCHER}/dist/cli-main.mjs`, {
    plugins: [handlersApart(), requireBuiltins],
  }),
  ...globSync(`${LAUNCHER}/src/cli/handlers/*.ts`, { cwd: root }).map((entry) =>
    module(entry, `${LAUNCHER}/dist/${handlerBundle(entry)}`, { plugins: [requireBuiltins] }),
  ),
  module("packages/launcher-core/src/supervisor/main.ts", `${LAUNCHER}/dist/supervisor.mjs`, {
    plugins: [requireBuiltins],
  }),
  module("packages/launcher-flows/src/main.ts", `${LAUNCHER}/dist/flow.mjs`, { plugins: [requireBuiltins] }),
  ...globSync("packages/agents/src/*/launch-child.ts", { cwd: root }).map((entry) =>
    module(entry, `${LAUNCHER}/dist/${basename(dirname(entry))}-child.mjs`),
  ),
  module(`${LAUNCHER}/src/pi/entry.ts`, `${LAUNCHER}/dist/pi.ts`, { banner: {}, plugins: [lendPiPackages] }),
  module(`${LAUNCHER}/src/pi/extension.ts`, `${LAUNCHER}/dist/pi-extension.mjs`, { plugins: [borrowPiPackages] }),
];

function agentPartsOf(outfile = ""): AgentPart[] {
  if (outfile.startsWith(LAUNCHER)) return /\/cli(-main|-quick)?\.[cm]js$/.test(outfile) ? [] : ["launch"];
  if (outfile === "dist/daemon-main.cjs") return ["read", "discover", "locate"];
  return outfile === "dist/log.mjs" ? ["read"] : [];
}

const results = await Promise.all(
  bundles.map(({ plugins = [], ...options }) =>
    build({
      ...options,
      plugins: [...plugins, listedModels, agentParts(...agentPartsOf(options.outfile))],
      metafile: true,
    }),
  ),
);
writeNotices(
  root,
  results.map((result) => result.metafile),
);
chmodSync(join(root, "dist/cli.cjs"), 0o755);
chmodSync(join(root, LAUNCHER, "dist/cli.mjs"), 0o755);

const prebuilds = join(root, "packages/daemon/node_modules/better-sqlite3/prebuilds");
for (const name of readdirSync(prebuilds).filter((name) => !name.includes("win32"))) {
  // A running daemon has its binary mapped: writing over it would crash that daemon, and renaming does not.
  const target = join(root, "dist/prebuilds", name);
  cpSync(join(prebuilds, name), `${target}.${process.pid}`);
  renameSync(`${target}.${process.pid}`, target);
}
