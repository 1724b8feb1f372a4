// Makes a Node program on Linux take its macOS branches, and meet what it would meet there. Loaded with `--import`.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { isHeldOpen, lsof, ps } from "./tools.ts";

const TOOLS = new Map([
  ["/bin/ps", ps],
  ["/usr/sbin/lsof", lsof],
]);
const { NODE_OPTIONS, STAND_IN_BOOTED_AT, STAND_IN_FOLDER = "" } = process.env;

/** Each run is noted in `runs`. While `sandboxed` exists, no tool can run, as in an agent's sandbox. */
function runTool(program: string, args: string[]) {
  const tool = TOOLS.get(program);
  if (!tool) return undefined;
  if (fs.existsSync(join(STAND_IN_FOLDER, "sandboxed"))) return { status: null, stdout: null };
  fs.appendFileSync(join(STAND_IN_FOLDER, "runs"), `${program} ${args.join(" ")}\n`);
  return tool(args);
}

/** Puts a function in front of one of a module's. It gets the arguments, and a way to call the original with others. */
// biome-ignore lint/suspicious/noExplicitAny: these functions have many overloads
function wrap(module: any, name: string, wrapper: (args: any[], original: (...args: unknown[]) => any) => unknown) {
  module[name] = new Proxy(module[name], {
    apply: (original, self, args) => wrapper(args, (...given) => Reflect.apply(original, self, given)),
  });
}

wrap(childProcess, "spawnSync", (args, original) => runTool(args[0], args[1]) ?? original(...args));
wrap(childProcess, "execFile", (args, original) => {
  const output = runTool(args[0], args[1]);
  return output ? setImmediate(args.at(-1), null, output.stdout ?? "") : original(...args);
});
// The daemon is started with few variables, and must be on macOS too.
wrap(childProcess, "spawn", (args, original) => {
  if (args[2]?.env)
    args[2] = { ...args[2], env: { ...args[2].env, NODE_OPTIONS, STAND_IN_BOOTED_AT, STAND_IN_FOLDER } };
  return original(...args);
});

// libuv watches a file through a descriptor of its own, and a folder with FSEvents, which reports a write only once
// the file is closed.
wrap(fs, "watch", ([path, options, listener], original) => {
  if (!fs.statSync(path).isDirectory()) {
    const descriptor = fs.openSync(path, "r");
    return original(path, options, listener).once("close", () => fs.closeSync(descriptor));
  }
  return original(path, options, (event: string, name: string | null) => {
    if (event !== "change" || !name || !isHeldOpen(join(path, name))) listener?.(event, name);
  });
});

wrap(process, "dlopen", ([module, path, ...rest], original) =>
  original(module, path.replace("darwin-", "linux-"), ...rest),
);
Object.defineProperty(process, "platform", { value: "darwin" });
syncBuiltinESMExports();
