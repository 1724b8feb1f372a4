// macOS's `ps` and `lsof`, answered from Linux's /proc. They take only the options that Shepherd uses, and follow
// Apple's sources: `ps/ps.c` and `ps/print.c` of adv_cmds-237, and `misc.c` of its lsof.
import { existsSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { parseArgs } from "node:util";
import { attempt } from "@shepherd/base/attempt";

export interface ToolOutput {
  status: number;
  stdout: string;
}

const MAX_PID = 99_999;
const REFUSED: ToolOutput = { status: 1, stdout: "" };
const [flag, valued] = [{ type: "boolean" }, { type: "string" }] as const;

const read = (path: string) => attempt(() => readFileSync(path, "utf8")) ?? "";
const link = (path: string) => attempt(() => readlinkSync(path));
const allPids = () => readdirSync("/proc").map(Number).filter(Number.isInteger);
const pidsOfUser = (uid: number) => allPids().filter((pid) => attempt(() => statSync(`/proc/${pid}`).uid) === uid);
const descriptorsOf = (pid: number) => attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? [];

/** `%c` in the C locale, of a time in whole seconds. */
function startOf(ticks: number): string {
  const start = new Date(Number(process.env.STAND_IN_BOOTED_AT) + ticks * 10);
  const [weekday = "", day, month, year, time] = start.toUTCString().split(" ");
  return `${weekday.slice(0, 3)} ${month} ${String(Number(day)).padStart(2)} ${time} ${year}`;
}

/**
 * The variables are read on from the end of the arguments, up to two NULs in a row. A program that sets its title
 * fills the rest of its arguments with NULs, so none are found.
 */
function commandOf(pid: number, withEnvironment: boolean): string {
  const args = read(`/proc/${pid}/cmdline`);
  const isRetitled = args.endsWith("\0\0");
  const words = withEnvironment && !isRetitled ? args + read(`/proc/${pid}/environ`) : args;
  const octal = (control: string) => `\\${control.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return (
    words
      .replace(/\0+$/, "")
      .replaceAll("\0", " ")
      .replace(/[\t\n]/g, octal) + (isRetitled ? " " : "")
  );
}

export function ps(args: string[]): ToolOutput {
  const { values } = parseArgs({ args, options: { w: flag, E: flag, x: flag, o: valued, p: valued } });
  if (values.o !== "pid=,ppid=,state=,lstart=,command=") throw new Error(`The stand-in lacks the columns ${values.o}.`);
  const pids = values.p?.split(",").map((word) => (word ? Number(word) : Number.NaN));
  // Linux may give a real process a higher pid than macOS would, and that one is let through.
  if (pids?.some((pid) => !(pid >= 0 && pid <= MAX_PID) && !existsSync(`/proc/${pid}`))) return REFUSED;
  const lines = (pids ?? pidsOfUser(process.getuid?.() ?? 0)).flatMap((pid) => {
    const stat = read(`/proc/${pid}/stat`);
    if (!stat) return [];
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [state = "", parent = ""] = fields;
    const command = state === "Z" ? "<defunct>" : commandOf(pid, values.E ?? false);
    const start = startOf(Number(fields[19])).padEnd(28);
    return `${String(pid).padStart(5)} ${parent.padStart(5)} ${state.replace("D", "U").padEnd(4)} ${start} ${command}\n`;
  });
  return { status: lines.length > 0 ? 0 : 1, stdout: lines.join("") };
}

/** It escapes the letters that the system's tables do not list as printable, for which emoji stand here. */
function escaped(name: string): string {
  const bytes = (letter: string) => Buffer.from(letter).toString("hex").replace(/../g, "\\x$&");
  return name
    .replace(/[\\\b\f\n\r\t]/g, (control) => JSON.stringify(control).slice(1, -1))
    .replace(/\p{Emoji_Presentation}/gu, bytes);
}

export function lsof(args: string[]): ToolOutput {
  const options = { n: flag, P: flag, w: flag, a: flag, F: valued, d: valued, p: valued, u: valued };
  const { values } = parseArgs({ args, options });
  const sets = (values.p?.split(",").map(Number) ?? pidsOfUser(Number(values.u))).flatMap((pid) => {
    const cwd = link(`/proc/${pid}/cwd`);
    const others = values.d === "cwd" ? [] : descriptorsOf(pid).map((fd) => [fd, link(`/proc/${pid}/fd/${fd}`)]);
    const files = [["cwd", cwd], ...others].map(([fd, name]) => `f${fd}\nn${escaped(name ?? "")}\n`);
    return cwd ? `p${pid}\n${files.join("")}` : [];
  });
  return { status: sets.length > 0 ? 0 : 1, stdout: sets.join("") };
}

/** Whether any process has this file open for writing. */
export function isHeldOpen(path: string): boolean {
  return allPids().some((pid) =>
    descriptorsOf(pid).some(
      (fd) => link(`/proc/${pid}/fd/${fd}`) === path && /^flags:\s*\d*[12]$/m.test(read(`/proc/${pid}/fdinfo/${fd}`)),
    ),
  );
}
