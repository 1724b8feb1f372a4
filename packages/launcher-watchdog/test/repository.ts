import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bareEnvironment, mergeJsonFile, writeText } from "@shepherd/simulator";

const MODULES = join(import.meta.dirname, "../node_modules");
export const SOUND = "export const port: number = 80;\n";
export const PLANTED = 'export const port: number = "80";\n';

/** A committed TypeScript project in `root`. */
export function repository(root) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (...args) =>
    execFileSync("git", [...identity, ...args], {
      cwd: root,
      env: bareEnvironment(root),
      encoding: "utf8",
      stdio: "pipe",
    });
  const write = (path, text) => writeText(join(root, path), text);
  write("tsconfig.json", JSON.stringify({ compilerOptions: { strict: true, lib: ["es5"], types: [] } }));
  write("src/port.ts", SOUND);
  git("init");
  git("add", ".");
  git("commit", "-m", "Start");
  return { root, git, write };
}

/** Gives the world's Pis a second provider, whose model answers from `model.sideScript`. */
export function addCritic(world, model) {
  const second = { baseUrl: model.url, api: "anthropic-messages", apiKey: "dummy", models: [{ id: "critic" }] };
  mergeJsonFile(join(world.home, ".pi/agent/models.json"), { providers: { second } });
}

/** Pins the reviewer, so that no key in the environment can choose it. */
export function chooseCritic(world, model) {
  addCritic(world, model);
  writeText(join(world.shepherdHome, "launcher/watchdog.json"), '{"version":1,"model":"second/critic"}');
}

/** Puts the real language server in `bin`, with TypeScript 5 beside it as after a global install. */
export function installServer(bin) {
  const script = join(MODULES, "typescript-language-server/lib/cli.mjs");
  mkdirSync(bin, { recursive: true });
  symlinkSync(script, join(bin, "typescript-language-server"));
}
