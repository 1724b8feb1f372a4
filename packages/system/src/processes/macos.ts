// No maintained library gives another process's environment or open files on macOS, so this reads `ps` and `lsof`.
import { execFile } from "node:child_process";
import { pickVariables } from "./environment.ts";
import type { ProcessFacts, ProcessTable } from "./table.ts";

/** A tool's output. Both tools exit with 1 when a pid is gone, and still print the others. */
export type RunTool = (tool: "ps" | "lsof", args: string[]) => Promise<string>;

const TOOLS = { ps: "/bin/ps", lsof: "/usr/sbin/lsof" };
const COLUMNS = ["-ww", "-o", "pid=,ppid=,lstart=,command="];
const PS_LINE = /^\s*(\d+)\s+(\d+)\s+(\w{3} \w{3} +\d+ \d\d:\d\d:\d\d \d{4}) +(.*)$/gm;

const runTool: RunTool = (tool, args) =>
  new Promise((resolve) => {
    const env = { TZ: "UTC", LC_TIME: "C", LC_CTYPE: "UTF-8" };
    execFile(TOOLS[tool], args, { env, timeout: 5000, maxBuffer: 64 << 20 }, (_, stdout) => resolve(stdout));
  });

function parsePs(output: string) {
  return [...output.matchAll(PS_LINE)].map(([, pid, parentPid, stamp = "", command = ""]) => ({
    pid: Number(pid),
    parentPid: Number(parentPid),
    stamp,
    command: command.trimEnd(),
  }));
}

/** The paths in `lsof -Fpn` output, by pid. */
function parseLsof(output: string): Map<number, string[]> {
  const files = new Map<number, string[]>();
  let current: string[] = [];
  for (const line of output.split("\n")) {
    if (line.startsWith("n/")) current.push(line.slice(1));
    if (!line.startsWith("p")) continue;
    current = [];
    files.set(Number(line.slice(1)), current);
  }
  return files;
}

export function macosProcesses(variables: readonly string[], run: RunTool = runTool): ProcessTable {
  const ps = async (...args: string[]) => parsePs(await run("ps", [...COLUMNS, ...args]));
  const lsof = async (...args: string[]) => parseLsof(await run("lsof", ["-nP", "-w", "-Fpn", "-a", ...args]));

  async function inspect(pids: number[]): Promise<ProcessFacts[]> {
    if (pids.length === 0) return [];
    const chosen = ["-p", pids.join(",")];
    const [plain, full, folders] = await Promise.all([
      ps(...chosen),
      ps("-E", ...chosen),
      lsof("-d", "cwd", ...chosen),
    ]);
    return plain.map(({ command, ...row }) => {
      // `-E` appends the environment to the command, with nothing but spaces between the variables.
      const environment = full.find(({ pid }) => pid === row.pid)?.command.slice(command.length);
      return {
        ...row,
        startedAt: Date.parse(`${row.stamp} UTC`),
        argv: command.split(" "),
        cwd: folders.get(row.pid)?.[0] ?? null,
        env: environment ? pickVariables(environment.split(/ +(?=[A-Za-z_]\w*=)/), variables) : null,
      };
    });
  }

  return {
    inspect,
    stamps: async (pids) =>
      new Map(pids.length === 0 ? [] : (await ps("-p", pids.join(","))).map(({ pid, stamp }) => [pid, stamp])),
    search: async (matches) =>
      inspect((await ps("-x")).filter(({ command }) => matches(command.split(" "))).map(({ pid }) => pid)),
    openFiles: async (pid) => (await lsof("-p", String(pid))).get(pid) ?? [],
    bytesWritten: () => null,
  };
}
