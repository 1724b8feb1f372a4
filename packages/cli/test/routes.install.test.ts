import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Child, scratchDirectory } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { afterAll, beforeAll, expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../../..");
const scratch = scratchDirectory();
const clone = join(scratch, "clone");

/** A stranger's shell: the registry settings stay, but pnpm and all that `npm run` has set are gone. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|pnpm_)/.test(name)));
env.PATH = env.PATH.split(delimiter)
  .filter(
    (folder) =>
      !folder.includes("node_modules") && (!existsSync(join(folder, "pnpm")) || existsSync(join(folder, "npm"))),
  )
  .join(delimiter);

async function run(command, args, cwd = clone) {
  const { code, stdout, stderr } = await new Child(command, args, { env, cwd, input: "" }).finished;
  expect(code, `${command} ${args.join(" ")}\n${stderr}`).toBe(0);
  return stdout;
}

async function pack(folder) {
  const [{ filename, files }] = JSON.parse(await run("npm", ["pack", "--json", "--pack-destination", scratch], folder));
  return { tarball: join(scratch, filename), files: files.map((file) => file.path) };
}

async function install(name, ...args) {
  const prefix = join(scratch, name);
  await run("npm", ["install", "--global", "--prefix", prefix, ...args]);
  return join(prefix, "bin");
}

/** An exit code of 0 from npm proves little: the daemon must start, open its databases and read a log. */
async function expectMainJob(bin) {
  const world = await testWorld({ cli: join(bin, "shepherd") });
  const agent = world.addAgent({ kind: "codex", name: "reviewer", history: (past) => past.turn("Review", "Approved") });
  const { agents } = await world.json(["agent", "list"], { from: agent });
  expect(agents).toMatchObject([{ name: "reviewer", history: { lastAssistantMessage: { text: "Approved" } } }]);
  expect((await world.json(["search", "approved"], { from: agent })).hits).toHaveLength(1);
  return world;
}

beforeAll(async () => {
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  mkdirSync(clone);
  for (const file of listed.toString().split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
  }
  await run("git", ["init", "--quiet"]);
  await run("git", ["add", "--all"]);
  await run("git", [
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "--quiet",
    "-m",
    "Test",
  ]);
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("the demo runs in a fresh clone, and leaves it clean", async () => {
  expect(await run("npm", ["run", "--silent", "demo"])).toMatch(/simulated/i);
  expect(await run("git", ["status", "--porcelain"])).toBe("");
});

test("a tarball holds what runs and nothing else, and works with no scripts", async () => {
  const { tarball, files } = await pack(clone);
  expect(files).toEqual(
    expect.arrayContaining([
      "LICENSE",
      "README.md",
      "dist/cli.cjs",
      "dist/THIRD-PARTY-NOTICES.md",
      "dist/prebuilds/darwin-arm64.node",
      "drizzle/index/meta/_journal.json",
      "packages/shepherd-pi/src/index.ts",
      "skills/shepherd/SKILL.md",
    ]),
  );
  expect(files.filter((file) => /node_modules|\/test\/|\.toolchain|win32/.test(file))).toEqual([]);
  const bin = await install("from-tarball", "--ignore-scripts", tarball);
  const world = await expectMainJob(bin);
  expect((await world.shepherd(["demo"])).code).toBe(0);
});

test("a built clone installs with no scripts", async () => {
  await run("npm", ["run", "build"]);
  await expectMainJob(await install("from-clone", "--ignore-scripts", "."));
});

test("a git URL installs, upgrades a running daemon with nothing lost, and uninstalls", async () => {
  const url = `git+file://${clone}`;
  const bin = await install("from-git", "--allow-git=all", url);
  const world = await expectMainJob(bin);
  const list = () => world.json(["agent", "list", "--all"]);
  const before = { pid: await world.daemonPid(), ...(await list()) };

  await install("from-git", "--allow-git=all", url);
  expect((await list()).agents).toEqual(before.agents);
  expect(await world.daemonPid()).not.toBe(before.pid);

  await world.json(["daemon", "stop"]);
  await run("npm", ["uninstall", "--global", "--prefix", join(bin, ".."), "shepherd"]);
  expect(existsSync(join(bin, "shepherd"))).toBe(false);
});

test("the launcher installs from a clone that is not built", async () => {
  rmSync(join(clone, "packages/shepherd-launcher/dist"), { recursive: true, force: true });
  const bin = await install("launcher-from-clone", "./packages/shepherd-launcher");
  expect(await run(join(bin, "shepherd-launch"), ["--version"])).toMatch(/^\d+\.\d+\.\d+/);
});

test("the launcher installs from its own tarball, with no dependency and no native module", async () => {
  await run("npm", ["run", "build"]);
  const { tarball, files } = await pack(join(clone, "packages/shepherd-launcher"));
  expect(files.filter((file) => /node_modules|^test\/|\.node$/.test(file))).toEqual([]);
  const bin = await install("launcher", "--ignore-scripts", tarball);
  const manifest = JSON.parse(readFileSync(join(bin, "../lib/node_modules/shepherd-launcher/package.json"), "utf8"));
  expect(manifest.dependencies).toBeUndefined();
  for (const path of Object.values(manifest.pi).flat()) {
    expect(existsSync(join(bin, "../lib/node_modules/shepherd-launcher", path)), path).toBe(true);
  }
  const world = await testWorld();
  const launch = new Child(join(bin, "shepherd-launch"), ["roles", "--json"], { env: world.env, cwd: world.home });
  expect(JSON.parse((await launch.finished).stdout).roles.length).toBeGreaterThan(0);
});
