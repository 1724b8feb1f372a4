// Compiling its code is a fifth of what a quick command adds to Node's start, so V8's result is kept in the home.
// Node's own compile cache saves a quarter as much, since it leaves out each function that is compiled on first call.
// Paths on the way to a command are joined by hand: a few calls of `path.join` make V8 start its optimising compiler.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";
import { attempt } from "@shepherd/base/attempt";
import { DAY_MS } from "@shepherd/base/duration";
import { shepherdHome } from "./environment.ts";

const QUIETLY = { throwIfNoEntry: false };

/** Undefined until its parent exists, and in one that someone else could write in, since the cache holds code. */
function cacheFolder(): string | undefined {
  const parent = process.env.SHEPHERD_CACHE_HOME || shepherdHome();
  const stats = statSync(parent, QUIETLY);
  return !stats || stats.uid !== process.getuid?.() || stats.mode & 0o022 ? undefined : `${parent}/cache`;
}

function store(name: string, compile: () => Buffer): void {
  const folder = cacheFolder();
  if (!folder) return;
  const entry = join(folder, name);
  const draft = `${entry}.${process.pid}`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // This fails in a sandbox or a read-only home, before any time is spent on compiling.
  writeFileSync(draft, "", { mode: 0o600 });
  try {
    // V8 trusts the data's body, so a power cut must not leave it half written.
    writeFileSync(draft, compile(), { flush: true });
    renameSync(draft, entry);
  } finally {
    rmSync(draft, { force: true });
  }
  // Earlier releases leave entries behind. One that is still in use is simply made again.
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    if (statSync(path).mtimeMs < Date.now() - DAY_MS) rmSync(path);
  }
}

/** Compiles a CommonJS bundle. A cache that cannot be read or written only makes it slower. */
function compileBundle(filename: string) {
  // V8 compares only the source's length, so the name must change with the file.
  const { ino, ctimeMs } = statSync(filename);
  const name = `${basename(filename)}-${ino}-${ctimeMs}-${process.version}`;
  const source = `(function (module, require, __dirname) {\n${readFileSync(filename, "utf8")}\n})`;
  const folder = attempt(cacheFolder);
  const cachedData = (folder && attempt(() => readFileSync(`${folder}/${name}`))) || undefined;
  const options = { filename, lineOffset: -1 };
  const script = new Script(source, { ...options, cachedData });
  return { name, source, options, script, isCached: cachedData !== undefined && !script.cachedDataRejected };
}

function run<Exports>(script: Script, file: string): Exports {
  const module = { exports: {} };
  script.runInThisContext()(module, require, dirname(file));
  return module.exports as Exports;
}

/** `require` for a bundle of commands. Each run calls different functions, so all of them are compiled for the cache. */
export function requireCached<Exports>(file: string): Exports {
  const { name, source, options, script, isCached } = compileBundle(file);
  const compileWhole = () => {
    const { setFlagsFromString } = process.getBuiltinModule("node:v8");
    setFlagsFromString("--no-lazy");
    // Under the same file name, V8 would hand back the script that it has just compiled lazily.
    const whole = new Script(source, { ...options, filename: name });
    // V8 accepts the data only under the flags that are set when it is made.
    setFlagsFromString("--lazy");
    return whole.createCachedData();
  };
  if (!isCached) attempt(() => store(name, compileWhole));
  return run(script, file);
}

/** `require` for a large program that always starts in the same way. `save` caches the functions that have run so far. */
export function requireProgram<Exports>(file: string): { exports: Exports; save(): void } {
  const { name, script, isCached } = compileBundle(file);
  const save = () => void (isCached || attempt(() => store(name, () => script.createCachedData())));
  return { exports: run(script, file), save };
}
