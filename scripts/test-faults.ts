// The long suite: every fault test and every randomised test, with more rounds and a fresh seed.
// Usage: [TEST_SEED=N] npm run test:faults -- [WORD...]
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { globSync, readFileSync } from "node:fs";

const isRandomised = (file: string) => /\b(checkProperty\(|seed\(\))/.test(readFileSync(file, "utf8"));

const words = process.argv.slice(2);
const filters =
  words.length > 0 ? words : ["test/faults/", ...globSync("packages/*/test/**/*.test.ts").filter(isRandomised)];
const seed = process.env.TEST_SEED ?? String(randomInt(2, 2 ** 31));
const env = { FAULT_KILLS: "1000", TEST_ROUNDS_FACTOR: "25", ...process.env, TEST_SEED: seed };

console.log(`The seed is ${seed}.`);
const args = ["run", "--project", "default", "--testTimeout", "3600000", ...filters];
const { status } = spawnSync("vitest", args, { env, stdio: "inherit" });
console.log(`To repeat this run: ${[`TEST_SEED=${seed} npm run test:faults --`, ...words].join(" ")}`);
process.exit(status ?? 1);
