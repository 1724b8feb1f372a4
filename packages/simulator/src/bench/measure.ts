import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "@shepherd/base/attempt";
import Database from "better-sqlite3";
import type { ScriptedAgent } from "../agents/scripted-agent.ts";
import type { Child } from "../child.ts";

export async function elapsed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function repeat(count: number, sample: (index: number) => Promise<number>): Promise<number[]> {
  const samples = [];
  for (let index = 0; index < count; index++) samples.push(await sample(index));
  return samples;
}

/** Resolves the moment that the child prints this text, where `until` would add its polling. */
export function printed(child: Child, text: string): Promise<void> {
  const from = child.stdout.length;
  return new Promise((resolve, reject) => {
    const deadline = setTimeout(() => reject(new Error(`"${text}" was never printed. ${child.stderr}`)), 60_000);
    const look = () => {
      if (!child.stdout.includes(text, from)) return;
      child.process.stdout.off("data", look);
      clearTimeout(deadline);
      resolve();
    };
    child.process.stdout.on("data", look);
  });
}

const procField = (pid: number, file: string, name: string) =>
  Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/${file}`, "utf8"))?.[1]);

export const peakMemory = (pid: number) => procField(pid, "status", "VmHWM") * 1024;
export const currentMemory = (pid: number) => procField(pid, "status", "VmRSS") * 1024;
export const bytesRead = (pid: number) => procField(pid, "io", "rchar");

/** The highest peak memory that a program shows while it runs, with that of the programs that it has started. */
export async function peakMemoryUntilEnd(child: Child): Promise<number> {
  const childrenOf = (pid: number) =>
    readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g)?.map(Number) ?? [],
    );
  const withChildren = (pid: number): number =>
    childrenOf(pid).reduce((sum, each) => sum + withChildren(each), peakMemory(pid));
  let peak = 0;
  while (child.running) {
    peak = Math.max(peak, attempt(() => withChildren(child.pid)) || 0);
    await Promise.race([sleep(50), child.finished]);
  }
  return peak;
}

/** The CPU time of a process, summed over its running threads. */
export function cpuMs(pid: number): number {
  const onCore = (thread: string) => Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10);
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + onCore(thread) / 1e6, 0);
}

export function folderSize(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0);
}

/** The least that a reader of every record could do: split each log into lines and parse each. */
export function parseOnce(agents: ScriptedAgent[]): void {
  for (const { kind, logPath, sessionId } of agents) {
    if (kind === "opencode") parseRows(logPath, sessionId);
    else parseLines(logPath);
  }
}

/** The same for files, of which a `.json` is one document. */
export function parseFiles(paths: string[]): void {
  for (const path of paths) {
    if (path.endsWith(".json")) attempt(() => JSON.parse(readFileSync(path, "utf8")));
    else parseLines(path);
  }
}

let buffer = Buffer.allocUnsafe(2 ** 20);

function parseLines(path: string): void {
  const file = openSync(path, "r");
  for (let offset = 0; ; ) {
    const chunk = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, offset));
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      attempt(() => JSON.parse(chunk.toString("utf8", start, end)));
      start = end + 1;
    }
    if (start === 0 && chunk.length < buffer.length) break;
    // A line is longer than the buffer.
    if (start === 0) buffer = Buffer.allocUnsafe(2 * buffer.length);
    offset += start;
  }
  closeSync(file);
}

function parseRows(path: string, sessionId: string): void {
  const database = new Database(path, { readonly: true });
  const names = database.prepare("SELECT name FROM sqlite_master").pluck().all();
  for (const table of ["message", "part", "session_message"].filter((name) => names.includes(name))) {
    const rows = database.prepare<[string], string>(`SELECT data FROM ${table} WHERE session_id = ?`).pluck();
    for (const data of rows.iterate(sessionId)) JSON.parse(data);
  }
  database.close();
}
