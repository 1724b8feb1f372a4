import { spawnSync } from "node:child_process";
import { QUICK_TIMING, SimulatedHerdr } from "../../src/index.ts";
import { conformance } from "./conformance/index.ts";
import { checkAgainstSchema } from "./schema.ts";

const onLine = checkAgainstSchema();
const hasShells = process.platform === "linux" && spawnSync("tmux", ["-V"]).status === 0;
const timing = { ...QUICK_TIMING, settleMs: 300 };

conformance(
  (options) => SimulatedHerdr.start({ ...options, onLine }),
  hasShells && ((options) => SimulatedHerdr.start({ ...options, onLine, terminals: "tmux", timing })),
);
