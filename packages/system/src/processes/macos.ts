// No maintained library gives another process's environment or open files on macOS, so this reads `ps` and `lsof`.
import { execFile, spawnSync } from "node:child_process";
import { pickVariables } from "./environment.ts";
import type { Platform, ProcessFacts, ProcessTable } from "./table.ts";

type Tool = "ps" | "lsof";

/** Runs a tool and gives its output. Both tools exit with 1 when a pid is gone, and still print the others. */
export interface Tools {
  run(tool: Tool, args: string[]): Promise<string>;
  runSync(tool: Tool, args: string[]): string;
}

const PATHS = { ps: "/bin/ps", lsof: "/usr/sbin/lsof" };
// Start times are stored as stamps, so they must not depend on the user's time zone or language.
const OPTIONS = {
  env: { TZ: "UTC", LC_TIME: "C", LC_CTYPE: "UTF-8" },
  timeout: 5000,
  maxBuffer: 64 << 20,
  encoding: "utf8",
} as const;
const COLUMNS = ["-ww", "-o", "pid=,ppid=,state=,lstart=,command="];
const PS_LINE = /^ *(\d+) +(\d+) +(\S)\S* +(\w{3} \w{3} +\d+ \d\d:\d\d:\d\d \d{4}) +(.*)$/gm;

const systemTools: Tools = {
  run: (tool, args) => new Promise((resolve) => execFile(PATHS[tool], args, OPTIONS, (_, stdout) => resolve(stdout))),
  runSync: (tool, args) => spawnSync(PATHS[tool], args, OPTIONS).stdout ?? "",
};

function parsePs(output: string) {
  return [...output.matchAll(PS_LINE)].map(([, pid, parentPid, state = "", stamp = "", command = ""]) => ({
    pid: Number(pid),
    parentPid: Number(parentPid),
    state,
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

function processTable(variables: readonly string[], { run }: Tools): ProcessTable {
  const ps = async (...args: string[]) =>
    parsePs(await run("ps", [...COLUMNS, ...args])).filter(({ state }) => state !== "Z");
  const lsof = async (...args: string[]) => parseLsof(await run("lsof", ["-nP", "-w", "-Fpn", "-a", ...args]));

  async function inspect(pids: number[]): Promise<ProcessFacts[]> {
    if (pids.length === 0) return [];
    const chosen = ["-p", pids.join(",")];
    const [plain, full, folders] = await Promise.all([
      ps(...chosen),
      ps("-E", ...chosen),
      lsof("-d", "cwd", ...chosen),
    ]);
    return plain.map(({ command, state: _, ...row }) => {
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

export function macos(tools: Tools = systemTools): Platform {
  const rowOf = (pid: number) => parsePs(tools.runSync("ps", [...COLUMNS, "-p", String(pid)]))[0];
  return {
    statOf: rowOf,
    commandLineOf(pid) {
      const row = rowOf(pid);
      return row && row.state !== "Z" ? row.command : "";
    },
    // Only `lsof` over every process could tell, and that takes seconds.
    processesWorkingIn: () => [],
    processTable: (variables) => processTable(variables, tools),
    hasKernelStamps: false,
  };
}
