// No maintained library gives another process's environment or open files on macOS, so Shepherd reads `ps` and `lsof`.

const PATHS = { ps: "/bin/ps", lsof: "/usr/sbin/lsof" };
// Start times are stored as stamps, so they must not depend on the user's time zone or language.
const OPTIONS = {
  cwd: "/",
  env: { TZ: "UTC", LC_TIME: "C", LC_CTYPE: "UTF-8" },
  timeout: 10_000,
  maxBuffer: 64 << 20,
  encoding: "utf8",
} as const;
const PS_COLUMNS = ["-ww", "-o", "pid=,ppid=,state=,lstart=,command="];
const PS_LINE = /^ *(\d+) +(\d+) +(\S)\S* +(\w{3} \w{3} +\d+ \d\d:\d\d:\d\d \d{4}) +(.*)$/gm;
const LSOF_FORMAT = ["-nP", "-w", "-Fpn", "-a"];
const LSOF_ESCAPES: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", "\\": "\\" };

type Tool = keyof typeof PATHS;

/** It is loaded on first use, so that a short command on Linux does not pay for it. */
const childProcess = () => process.getBuiltinModule("node:child_process");

/** Both tools exit with 1 when a pid is gone, and still print the others. A tool that cannot run prints nothing. */
function run(tool: Tool, args: string[]): Promise<string> {
  return new Promise<string>((resolve) =>
    childProcess().execFile(PATHS[tool], args, OPTIONS, (_, stdout) => resolve(stdout)),
  ).catch(() => "");
}

const runSync = (tool: Tool, args: string[]) => childProcess().spawnSync(PATHS[tool], args, OPTIONS).stdout ?? "";

function parsePs(output: string) {
  return [...output.matchAll(PS_LINE)].map(([, pid, parentPid, state = "", stamp = "", command = ""]) => ({
    pid: Number(pid),
    parentPid: Number(parentPid),
    state,
    stamp,
    command: command.trimEnd(),
  }));
}

/** `lsof` writes a backslash, a control character and each byte of a letter that it cannot print as an escape. */
function unescaped(name: string): string {
  return name.replace(/(?:\\x[\da-f]{2})+|\\([bfnrt\\])/g, (bytes, letter: string | undefined) =>
    letter ? (LSOF_ESCAPES[letter] ?? "") : Buffer.from(bytes.replaceAll("\\x", ""), "hex").toString(),
  );
}

/** The paths in `lsof -Fpn` output, by pid. */
function parseLsof(output: string): Map<number, string[]> {
  const files = new Map<number, string[]>();
  let current: string[] = [];
  for (const line of output.split("\n")) {
    if (line.startsWith("n/")) current.push(unescaped(line.slice(1)));
    if (!line.startsWith("p")) continue;
    current = [];
    files.set(Number(line.slice(1)), current);
  }
  return files;
}

export const ps = async (...args: string[]) => parsePs(await run("ps", [...PS_COLUMNS, ...args]));
export const psSync = (...args: string[]) => parsePs(runSync("ps", [...PS_COLUMNS, ...args]));
export const lsof = async (...args: string[]) => parseLsof(await run("lsof", [...LSOF_FORMAT, ...args]));
export const lsofSync = (...args: string[]) => parseLsof(runSync("lsof", [...LSOF_FORMAT, ...args]));
