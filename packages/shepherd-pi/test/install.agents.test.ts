import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REAL_PIS, realAgent, writeText } from "@shepherd/simulator";
import { testModel, testWorld } from "@shepherd/simulator/testing";
import { describe, expect, test } from "vitest";
import { EXTENSION, RpcPi } from "./rpc-pi.ts";

const ROOT = join(EXTENSION, "../..");
const GIT_URL = "https://git.example/acme/shepherd";

/** The extension's part of the repository, with nothing installed or built, which `GIT_URL` leads to. */
function unbuiltRepository(world) {
  const folder = world.folder("origin");
  const filter = (path) => !path.endsWith("/node_modules");
  for (const part of ["packages/base", "packages/client", "packages/shepherd-pi"]) {
    cpSync(join(ROOT, part), join(folder, part), { recursive: true, filter });
  }
  // There is no registry here to resolve the development tools against.
  const {
    devDependencies: _tools,
    scripts: _scripts,
    ...manifest
  } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  writeText(join(folder, "package.json"), JSON.stringify(manifest));
  const settings = `[user]\nname = Test\nemail = test@example.com\n[url "${folder}"]\ninsteadOf = ${GIT_URL}\n`;
  writeText(join(world.home, ".gitconfig"), settings);
  writeText(join(world.home, ".npmrc"), "offline=true\naudit=false\nupdate-notifier=false\n");
  for (const args of [["init"], ["add", "."], ["commit", "-m", "All"]]) {
    execFileSync("git", args, { cwd: folder, env: world.env, stdio: "pipe" });
  }
  return folder;
}

describe.each(REAL_PIS)("%s", (version) => {
  test.each([
    ["its folder", () => [EXTENSION]],
    ["the repository's folder", () => [ROOT]],
    ["the repository's git URL", () => [GIT_URL]],
    ["two places at once", (clone) => [EXTENSION, clone]],
  ])("loads once when installed from %s", async (_name, sources) => {
    const world = await testWorld();
    const model = await testModel();
    const installer = await realAgent(version, { home: world.home, cwd: world.home, model });
    for (const source of sources(unbuiltRepository(world))) {
      const { code, stderr } = await world.own(installer.spawn(["install", source])).finished;
      expect(code, stderr).toBe(0);
    }

    const pi = await RpcPi.start(world, version, { model, pane: world.herdr.addPane({ cwd: world.home }), args: [] });
    await pi.reload();
    const { commands } = await pi.send("get_commands");
    expect(commands.map(({ name }) => name).filter((name) => name.startsWith("shepherd"))).toEqual(["shepherd"]);
    expect(await pi.command("/shepherd on")).toContain("this Pi owns");
  });
});
