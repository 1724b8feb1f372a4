// The command line and the environment with which the daemon is started.
import { join } from "node:path";
import type { Environment } from "@shepherd/base/environment";

export interface StartOptions {
  home: string;
  /** A person asked for this daemon, as opposed to a command that needed one. */
  isExplicit?: boolean;
  /** The variables that it inherits besides the basic ones. */
  variables?: readonly string[];
}

const BASICS =
  /^(HOME|USER|LOGNAME|PATH|LD_LIBRARY_PATH|TMPDIR|TZ|LANG|LC_\w+|XDG_CONFIG_HOME|SSH_AUTH_SOCK|SHEPHERD_\w+)$/;
/** Without these, a `notify.command` could not reach the desktop. */
const DESKTOP = ["DBUS_SESSION_BUS_ADDRESS", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"];

// Left alone, V8 and glibc size themselves by the machine, and the same work takes half as much memory again.
// A small heap is collected often, and V8 would wake several threads each time. The daemon's `heap.ts` sets more flags.
const FRUGAL_NODE = ["--max-semi-space-size=2", "--no-parallel-scavenge"];
// A block of a megabyte or more goes straight back to the system. Smaller ones must be reused, since zstd takes and frees
// half a megabyte for each call, and mapping that anew would double its time.
const FRUGAL_MALLOC = { MALLOC_ARENA_MAX: "1", MALLOC_MMAP_THRESHOLD_: "1048576", MALLOC_TRIM_THRESHOLD_: "2097152" };

/** Node's arguments. The home is among them only so that `ps`, and `daemon stop`, can tell one home's daemon from another's. */
export function daemonArguments(home: string): string[] {
  return [...FRUGAL_NODE, join(import.meta.dirname, "daemon.mjs"), home];
}

/** The daemon serves every pane and account, so it inherits only listed variables from whoever started it. */
export function daemonEnvironment(env: Environment, { home, variables = [] }: StartOptions): Environment {
  const allowed = (name: string) => BASICS.test(name) || DESKTOP.includes(name) || variables.includes(name);
  const kept = Object.fromEntries(Object.entries(env).filter(([name]) => allowed(name)));
  return { ...kept, ...FRUGAL_MALLOC, SHEPHERD_HOME: home };
}
