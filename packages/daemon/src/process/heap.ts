import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const FLAGS = [
  // Left alone, V8 sizes its heap by the machine. This leaves some room to grow, or an idle daemon would spend a third
  // of its time on full collections.
  "--heap-growing-percent=80",
  // At each of its frequent collections, V8 would drop the shapes of the logs' records, together with all the code
  // that it had optimised for them.
  "--retain-maps-for-n-gc=20",
  "--expose-gc",
];

/**
 * Keeps the heap small, and defines `gc` here and in later workers. Call it once the daemon has started: under any of
 * these flags V8 refuses code that was compiled without them, so Node would have to compile its own modules afresh.
 */
export function tuneHeap(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
  globalThis.gc ??= runInNewContext("gc");
}
