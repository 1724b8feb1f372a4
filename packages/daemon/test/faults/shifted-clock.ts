import { join } from "node:path";
import { writeText } from "@shepherd/simulator";

const preloadFor = (path) => `import { readFileSync } from "node:fs";
const now = () => Real.now() + Number(readFileSync(${JSON.stringify(path)}, "utf8"));
const Real = Date;
globalThis.Date = class extends Real {
  static now = now;
  constructor(...given) { super(...(given.length > 0 ? given : [now()])); }
};`;

/** A daemon that is started with `nodeFlags` has its time of day moved by `shift`, as by a change of the system's clock. */
export function shiftedClock({ home }) {
  const [file, preload] = [join(home, "shift"), join(home, "clock.mjs")];
  const shift = (ms) => writeText(file, String(ms));
  shift(0);
  writeText(preload, preloadFor(file));
  return { nodeFlags: ["--import", preload], shift };
}
