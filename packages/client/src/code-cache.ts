// Compiling its code is a fifth of what a quick command adds to Node's start, so V8's result is kept in the home.
// Node's own compile cache saves a quarter as much, since it leaves out each function that is compiled on first call.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";
import { attempt } from "@shepherd/base/attempt";
import { DAY_MS } from "@shepherd/base/duration";
import { shepherdHome } from "./environment.ts";

const QUIETLY = { throwIfNoEntry: false };

/** Undefined until the home exists, and in one that someone else could write in, since the cache holds code. */
function entryOf(file: string): string | undefined {
  const home = shepherdHome();
  const stats = statSync(home, QUIETLY);
  if (!stats || stats.uid !== process.getuid?.() || stats.mode & 0o022) return undefined;
  // V8 compares only the source's length, so the name must change with the file.
  const { ino, ctimeMs } = statSync(file);
  return join(home, "cache", `${basename(file)}-${ino}-${ctimeMs}-${process.version}`);
}

function compileWhole(source: string, filename: string): Buffer {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename });
  // V8 accepts the data only under the flags that are set when it is made.
  setFlagsFromString("--lazy");
  return script.createCachedData();
}

function store(entry: string, compile: () => Buffer): void {
  const folder = dirname(entry);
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

/** `require` for a CommonJS bundle. A cache that cannot be read or written only makes it slower. */
export function requireCached<Exports>(file: string): Exports {
  const entry = attempt(() => entryOf(file));
  const source = `(function (module, require, __dirname) {${readFileSync(file, "utf8")}\n})`;
  const cachedData = (entry && attempt(() => readFileSync(entry))) || undefined;
  if (entry && !cachedData) attempt(() => store(entry, () => compileWhole(source, file)));
  const script = new Script(source, { filename: file, cachedData });
  if (entry && script.cachedDataRejected) attempt(() => rmSync(entry));
  const module = { exports: {} };
  script.runInThisContext()(module, require, dirname(file));
  return module.exports as Exports;
}
