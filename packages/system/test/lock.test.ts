import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { holderOf, tryLock } from "../src/lock.ts";

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "shepherd-lock-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function runWithLock(code) {
  const script = `import { tryLock, withLock } from ${JSON.stringify(join(import.meta.dirname, "../src/lock.ts"))};\n${code}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script]);
  onTestFinished(() => child.kill("SIGKILL"));
  return child;
}

test("a lock is refused while its holder lives, and is free once that is killed or releases it", async () => {
  const folder = join(scratch(), "lock");
  const child = runWithLock(`tryLock(${JSON.stringify(folder)}); console.log(); setInterval(() => {}, 1000);`);
  await once(child.stdout, "data");
  expect([tryLock(folder), holderOf(folder).pid]).toEqual([undefined, child.pid]);

  child.kill("SIGKILL");
  await once(child, "exit");
  const first = tryLock(folder);
  expect([first.isHeld(), tryLock(folder)]).toEqual([true, undefined]);
  first.release();
  expect([first.isHeld(), holderOf(folder)]).toEqual([false, null]);

  const second = tryLock(folder);
  rmSync(folder, { recursive: true });
  expect(second.isHeld()).toBe(false);
});

test("racing processes never hold it together", async () => {
  const folder = scratch();
  const counter = join(folder, "counter");
  writeFileSync(counter, "0");
  const code = `
    import { readFile, writeFile } from "node:fs/promises";
    const counter = ${JSON.stringify(counter)};
    const add = async () => writeFile(counter, String(Number(await readFile(counter, "utf8")) + 1));
    for (let round = 0; round < 50; round++) await withLock(${JSON.stringify(join(folder, "lock"))}, add);`;
  await Promise.all([1, 2, 3].map(() => once(runWithLock(code), "exit")));
  expect(readFileSync(counter, "utf8")).toBe("150");
});
