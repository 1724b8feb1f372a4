import { statSync } from "node:fs";
import { attempt } from "@shepherd/base/attempt";
import { isWithin } from "@shepherd/base/paths";
import { pickVariables } from "./environment.ts";
import { lsof, lsofSync, ps, psSync } from "./macos-tools.ts";
import { pidExists } from "./pid.ts";
import { type Platform, type ProcessFacts, type ProcessStat, type ProcessTable, UNKNOWN_STAMP } from "./table.ts";

/** `ps` drops the fraction of a second from a start. */
const START_SLACK_MS = 999;
/** A process whose open files were asked for this recently is listed along with any other. */
const STILL_WANTED_MS = 60_000;
const MOST_SPACES_IN_PATH = 4;

/** Only these are passed on, because `ps` refuses its whole list if one pid is above any that macOS gives. */
const isPossible = (pid: number) => pid > 0 && pidExists(pid);
const isFile = (path: string) => attempt(() => statSync(path, { throwIfNoEntry: false }))?.isFile() ?? false;

/**
 * `ps` joins the arguments with spaces, so only the disk shows which spaces are part of a path. That is worked out for
 * the program and its script, which Node's version managers keep under `Application Support`.
 */
function argvOf(command: string): string[] {
  const words = command.split(" ");
  for (let at = 0, paths = 0; at < words.length && paths < 2; at++) {
    if (words[at]?.startsWith("-") && at > 0) continue;
    paths++;
    if (!words[at]?.startsWith("/")) continue;
    for (let end = at + 1; end <= at + MOST_SPACES_IN_PATH && /^[^/-]/.test(words[end] ?? ""); end++) {
      const path = words.slice(at, end + 1).join(" ");
      if (!words[end]?.includes("/") || !isFile(path)) continue;
      words.splice(at, end + 1 - at, path);
      break;
    }
  }
  return words;
}

async function living(pids: number[], ...options: string[]) {
  const chosen = pids.filter(isPossible);
  return chosen.length === 0 ? [] : (await ps(...options, "-p", chosen.join(","))).filter(({ state }) => state !== "Z");
}

/** `lsof` goes through every process whichever it is asked for, so one run lists all that have lately been wanted. */
function sharedOpenFiles(): ProcessTable["openFiles"] {
  const wantedAt = new Map<number, number>();
  let latest: { at: number; pids: number[]; files: Promise<Map<number, string[]>> } | undefined;
  return async (pid, notBefore = Number.POSITIVE_INFINITY) => {
    if (!isPossible(pid)) return [];
    const now = Date.now();
    wantedAt.set(pid, now);
    if (!latest?.pids.includes(pid) || latest.at < notBefore || latest.at > now) {
      for (const [other, at] of wantedAt) if (Math.abs(now - at) > STILL_WANTED_MS) wantedAt.delete(other);
      const pids = [...wantedAt.keys()];
      latest = { at: now, pids, files: lsof("-p", pids.join(",")) };
    }
    return (await latest.files).get(pid) ?? [];
  };
}

function processTable(variables: readonly string[]): ProcessTable {
  async function inspect(wanted: number[], detail?: "brief"): Promise<ProcessFacts[]> {
    const pids = wanted.filter(isPossible);
    if (pids.length === 0) return [];
    const [plain, full, folders] = await Promise.all([
      living(pids),
      detail ? [] : living(pids, "-E"),
      detail ? undefined : lsof("-d", "cwd", "-p", pids.join(",")),
    ]);
    return plain.map(({ command, state: _, ...row }) => {
      // `-E` appends the environment to the command, with nothing but spaces between the variables. It stops at the
      // blanks that a program leaves by setting its title.
      const line = full.find(({ pid }) => pid === row.pid)?.command;
      const environment = line?.startsWith(`${command} `) && line.slice(command.length);
      return {
        ...row,
        startedAt: Date.parse(`${row.stamp} UTC`),
        startSlackMs: START_SLACK_MS,
        argv: argvOf(command),
        cwd: folders?.get(row.pid)?.[0] ?? null,
        env: environment ? pickVariables(environment.split(/ +(?=[A-Za-z_]\w*=)/), variables) : null,
      };
    });
  }

  return {
    inspect,
    stamps: async (pids) => new Map((await living(pids)).map(({ pid, stamp }) => [pid, stamp])),
    search: async (matches) =>
      inspect((await ps("-x")).filter(({ command }) => matches(argvOf(command))).map(({ pid }) => pid)),
    openFiles: sharedOpenFiles(),
    bytesWritten: () => null,
  };
}

const rowOf = (pid: number) => (isPossible(pid) ? psSync("-p", String(pid))[0] : undefined);

/** `ps` cannot run inside an agent's sandbox. A process that is there must not pass for dead, or its lock would be taken. */
function statOf(pid: number): ProcessStat | undefined {
  return rowOf(pid) ?? (isPossible(pid) ? { state: "?", parentPid: 0, stamp: UNKNOWN_STAMP } : undefined);
}

export const macos: Platform = {
  statOf,
  commandLineOf(pid) {
    const row = rowOf(pid);
    return row && row.state !== "Z" ? row.command : "";
  },
  processesWorkingIn: (folder) =>
    [...lsofSync("-d", "cwd", "-u", String(process.getuid?.()))].flatMap(([pid, [cwd]]) =>
      isWithin(folder, cwd) ? pid : [],
    ),
  processTable,
  hasKernelStamps: false,
};
