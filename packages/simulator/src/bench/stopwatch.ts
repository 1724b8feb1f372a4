// Times commands against `node -e 0`, in turns, so that both meet the same load.
// It is a process of its own because a fork from the benchmark's large heap would slow both and flatter the ratio.
import { spawnSync } from "node:child_process";

const ENOUGH_MS = 6000;
const FEWEST_RUNS = 3;

function time([program = "", ...args]: string[]): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { maxBuffer: 2 ** 31 });
  if (status !== 0) throw new Error(`${args.join(" ")} exited with ${status}: ${stderr}`);
  return performance.now() - start;
}

const [runs, ...command] = process.argv.slice(2);
const pairs: { ms: number; floorMs: number }[] = [];
time(command);
const deadline = performance.now() + ENOUGH_MS;
while (pairs.length < Number(runs) && (pairs.length < FEWEST_RUNS || performance.now() < deadline)) {
  pairs.push({ floorMs: time([process.execPath, "-e", "0"]), ms: time(command) });
}
console.log(JSON.stringify(pairs));
