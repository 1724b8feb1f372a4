import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bareEnvironment, writeText } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { checkTypes, LIMITS } from "../src/language-server.ts";
import { installServer, PLANTED, repository } from "./repository.ts";

function project() {
  const home = testFolder();
  const bin = join(home, "bin");
  const repo = repository(join(home, "my app #1"));
  const env = bareEnvironment(home, bin);
  const check = (files, options = {}) =>
    checkTypes({ root: repo.root, files }, { env, trusted: false, signal: new AbortController().signal, ...options });
  const script = (path, body) => {
    writeText(path, `#!/bin/sh\n${body}\n`);
    chmodSync(path, 0o755);
  };
  return { ...repo, home, bin, check, script };
}

test("the real server catches a planted type error and a syntax error, and runs none of an untrusted project's code", async () => {
  const { home, bin, write, check } = project();
  installServer(bin);
  const marker = join(home, "ran");
  write("node_modules/typescript/package.json", '{"name":"typescript","version":"5.9.3"}');
  write("node_modules/typescript/lib/tsserver.js", `require("fs").writeFileSync(${JSON.stringify(marker)}, "")`);
  write("src/port.ts", `\ufeff// Saved on Windows\r\n${PLANTED}`);
  write("src/broken.js", "let = = 1;\n");
  write("src/fine.ts", 'import { port } from "./port";\nexport const next = port + 1;\n');

  const { findings, gaps } = await check(["README.md", "src/port.ts", "src/fine.ts", "src/broken.js"]);
  expect(gaps).toEqual([]);
  expect(findings).toMatchObject([
    { severity: "blocker", file: "src/port.ts", line: 2, message: expect.stringContaining("TS2322") },
    { severity: "blocker", file: "src/broken.js", line: 1 },
  ]);
  expect(existsSync(marker)).toBe(false);
});

test("a trusted project's own server runs, unless a branch brought it", async () => {
  const { root, home, git, script, check } = project();
  const marker = join(home, "ran");
  script(join(root, "node_modules/.bin/typescript-language-server"), `touch '${marker}'`);
  git("add", "node_modules");
  await check(["src/port.ts"], { trusted: true });
  expect(existsSync(marker)).toBe(false);
  git("rm", "-r", "--cached", "node_modules");
  await check(["src/port.ts"], { trusted: true });
  expect(existsSync(marker)).toBe(true);
});

test("a link out of the project, or a folder named like a source, is not read", async () => {
  const { root, home, bin, check } = project();
  installServer(bin);
  writeText(join(home, "private"), "PASSWORD\n");
  symlinkSync(join(home, "private"), join(root, "src/link.ts"));
  writeText(join(root, "vendor/three.js/README.md"), "A submodule\n");
  expect(await check(["src/link.ts", "vendor/three.js"])).toEqual({ findings: [], gaps: [] });
});

test("what the bounds on files and diagnostics leave out is reported", async () => {
  const { bin, write, check } = project();
  installServer(bin);
  write("src/port.ts", ["a", "b", "c"].map((name) => PLANTED.replace(" port", ` ${name}`)).join(""));
  write("src/b.ts", PLANTED);
  const review = await check(["src/port.ts", "src/b.ts"], { limits: { ...LIMITS, files: 1, diagnostics: 2 } });
  expect(review.findings).toHaveLength(2);
  expect(review.gaps).toEqual(["diagnostics past 2", "types in 1 of 2 changed files"]);
});

test.each([
  ["hangs", "exec sleep 600", 200, "did not finish within 0.2 s"],
  ["crashes", "exit 3", LIMITS.timeMs, "failed"],
])("a server that %s is no pass", async (_name, body, timeMs, words) => {
  const { bin, script, check } = project();
  script(join(bin, "typescript-language-server"), body);
  const review = await check(["src/port.ts"], { limits: { ...LIMITS, timeMs } });
  expect(review).toEqual({ findings: [], gaps: [expect.stringContaining(words)] });
});

test("a missing server is no pass, and is not missed when no source changed", async () => {
  const { root, bin, script, check } = project();
  const env = { PATH: bin };
  expect((await check(["src/port.ts"], { env })).gaps).toEqual([expect.stringContaining("npm install -g")]);
  expect((await check(["README.md"], { env })).gaps).toEqual([]);
  script(join(root, "node_modules/.bin/typescript-language-server"), "exit 3");
  expect((await check(["src/port.ts"], { env })).gaps).toEqual([expect.stringContaining("shepherd-launch trust")]);
});
