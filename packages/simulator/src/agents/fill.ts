import { statSync } from "node:fs";
import { Random } from "../random.ts";
import type { ScriptedAgent } from "./scripted-agent.ts";

const COMMON =
  "the a of to in and is that for it with not this on be as when from each now test file error value".split(" ");
const STEMS = `parse render cache token route index query build merge retry stream buffer socket schema config
  worker record cursor layout filter import module client server report branch commit window handle update`.split(
  /\s+/,
);
const JAPANESE = ["テストが通りました", "設定を確認します", "依存関係", "修正しました"];
const COMMANDS = ["npm test", "git diff --stat", "rg -n TODO src", "cat src/index.ts", "npm run build", "git log -5"];
const POOL_LINES = 30_000;

function word(random: Random): string {
  const roll = random.between(0, 99);
  if (roll < 45) return random.pick(COMMON);
  if (roll < 75) return random.pick(STEMS);
  if (roll < 92) return `${random.pick(STEMS)}_${random.pick(STEMS)}`;
  if (roll < 96) return `src/${random.pick(STEMS)}/${random.pick(STEMS)}.ts:${random.between(1, 400)}`;
  return roll < 99 ? `"${random.hex(7)}"` : random.pick(JAPANESE);
}

let pool: { text: string; starts: number[] } | undefined;

/** Whole lines of one shared text: slices cost neither time nor memory, however large the log. */
function lines(random: Random, count: number): string {
  if (!pool) {
    const source = new Random(1);
    const line = () => Array.from({ length: source.between(4, 14) }, () => word(source)).join(" ");
    const text = Array.from({ length: POOL_LINES }, () => `${line()}\n`).join("");
    pool = { text, starts: [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)] };
  }
  const first = random.between(0, POOL_LINES - count);
  return pool.text.slice(pool.starts[first], (pool.starts[first + count] ?? 0) - 1);
}

/** The length of a tool's output: mostly a few lines, and now and then a whole file. */
function outputLines(random: Random): number {
  const roll = random.between(0, 99);
  return random.between(1, roll < 60 ? 10 : roll < 95 ? 80 : 400);
}

export interface FillOptions {
  seed?: number;
  /** Stop once the log has grown by this much... */
  bytes?: number;
  /** ...or by this many messages. */
  messages?: number;
  /** One line a message, in place of a working agent's mix of sizes. */
  terse?: boolean;
}

/** Appends whole turns of generated work, quickly. */
export function fill(agent: ScriptedAgent, { seed = 1, bytes, messages, terse = false }: FillOptions): void {
  const random = new Random(seed);
  const text = (count: number) => lines(random, terse ? 1 : count);
  const size = () => statSync(agent.logPath, { throwIfNoEntry: false })?.size ?? 0;
  const enoughBytes = size() + (bytes ?? Number.POSITIVE_INFINITY);
  const enoughMessages = agent.written.length + (messages ?? (bytes ? Number.POSITIVE_INFINITY : 100));
  const turnsPerWrite = Math.min(50, Math.ceil((bytes ?? 1e9) / 1e6));
  while (agent.written.length < enoughMessages && size() < enoughBytes) {
    agent.batch(() => {
      for (let turn = 0; turn < turnsPerWrite && agent.written.length < enoughMessages; turn++) {
        agent.prompt(text(random.between(1, 4)));
        for (let calls = random.between(0, 8); calls > 0; calls--) {
          if (random.between(0, 2) === 0) agent.think(text(random.between(1, 8)), "tool");
          const say = random.between(0, 1) === 0 ? text(1) : "";
          agent.tool(random.pick(COMMANDS), text(outputLines(random)), {
            say,
            exitCode: random.between(0, 9) === 0 ? 1 : 0,
          });
        }
        agent.answer(text(random.between(1, 15)));
      }
    });
  }
}
