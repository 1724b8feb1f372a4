import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { AGENTS, KINDS } from "../src/kinds.ts";

const PACKAGES = join(import.meta.dirname, "../..");

/** Code that exists for one agent, or stands in for each, and so may name them. */
const MAY_NAME_KINDS = [
  /^agents\/src\/(registry|other-agents)\.ts$/,
  /^simulator\//,
  /^shepherd-pi\//,
  // It names families of models, some of which are spelled like kinds.
  /^launcher-watchdog\/src\/models\.ts$/,
  /^shepherd-launcher\/src\/(pi\/|cli\/(handlers\/claude-hook|commands|command-line)\.ts$)/,
];
/** A field of the released API. */
const RELEASED_NAMES = /\bcodexThreadId\b/g;

/** A short kind such as `pi` is also part of ordinary words and of the extension's name, so it counts only as a value. */
function namePattern({ kind, homes }) {
  const variables = [homes.variable, ...(homes.otherVariables ?? [])].filter((name) =>
    name.startsWith(`${kind.toUpperCase()}_`),
  );
  return new RegExp([kind.length > 3 ? kind : `["'/]${kind}["'/]|[{,]${kind}:`, ...variables].join("|"), "i");
}

/** A fork's folder builds on its parent's. */
function isWithinKind(file, kind) {
  return AGENTS.some(
    (agent) => [agent.kind, agent.forkOf].includes(kind) && file.startsWith(`agents/src/${agent.kind}/`),
  );
}

test("no code outside a kind's folder names that kind", () => {
  const files = globSync("*/src/**/*.ts", { cwd: PACKAGES }).filter(
    (file) => !MAY_NAME_KINDS.some((path) => path.test(file)),
  );
  expect(files.length).toBeGreaterThan(200);
  const found = files.flatMap((file) => {
    const source = readFileSync(join(PACKAGES, file), "utf8");
    const named = AGENTS.filter(
      (agent) => !isWithinKind(file, agent.kind) && source.toLowerCase().includes(agent.kind),
    );
    // Comments may give an agent as an example, so they are stripped.
    const code = named.length > 0 ? transformSync(source, { loader: "ts", minifyWhitespace: true }).code : "";
    return named
      .filter((agent) => namePattern(agent).test(code.replace(RELEASED_NAMES, "")))
      .map(({ kind }) => `${file} names ${kind}`);
  });
  expect(found).toEqual([]);
});

test("each kind is named like its folder", () => {
  const folders = globSync("*/index.ts", { cwd: join(PACKAGES, "agents/src") }).map((file) => file.split("/")[0]);
  expect(folders.sort()).toEqual([...KINDS].sort());
});

/** The modules that a fresh process loads as it runs this code, in which `kinds` is the module of that name. */
function modulesLoadedBy(code) {
  const script = `
    const loaded = [];
    (await import("node:module")).registerHooks({ load: (url, context, next) => (loaded.push(url), next(url, context)) });
    const kinds = await import(${JSON.stringify(join(PACKAGES, "agents/src/kinds.ts"))});
    ${code};
    console.log(JSON.stringify(loaded));`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }));
}

test("descriptors load no library, and using one kind loads nothing more of another", () => {
  const descriptors = modulesLoadedBy("");
  expect(descriptors.filter((url) => /node_modules|\/(read|locate|reduce|launch)\b/.test(url))).toEqual([]);

  const added = modulesLoadedBy(`const pi = kinds.descriptorOf("pi"); await pi.read(); await pi.identify()`).filter(
    (url) => !descriptors.includes(url),
  );
  const folders = new Set(added.flatMap((url) => /\/agents\/src\/([^/]+)\//.exec(url)?.[1] ?? []));
  expect([...folders].sort()).toEqual(["pi", "shared"]);
  expect(added.filter((url) => url.includes("sqlite"))).toEqual([]);
});
