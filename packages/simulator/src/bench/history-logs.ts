// The old conversations on which history is measured: generated ones, or copies of real ones.
import { globSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DAY_MS } from "@shepherd/base/duration";
import { fill } from "../agents/fill.ts";
import { ScriptedAgent } from "../agents/scripted-agent.ts";
import type { Trial } from "./trial.ts";

/** Every tool that is compared reads these, and each keeps a conversation in a file of its own. */
const KINDS = ["claude", "claude", "claude", "codex", "pi"] as const;
const PROJECTS = 40;
const LOGS = ".{claude,codex,gemini,pi}/**/*.{json,jsonl}";
/** What tells one conversation, record or reply from another, up to its last two characters. */
const ID = /([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{10}|(?:msg|req)_\w{18})\w\w/g;

/** Writes conversations of the last year, of `bytes` each on average. */
export function generateLogs({ world, random }: Trial, count: number, bytes: number): void {
  for (let index = 0; index < count; index++) {
    let time = Math.floor(Date.now() - DAY_MS * (1 + (365 * index) / count));
    const [kind, seed] = [random.pick(KINDS), random.between(1, 2 ** 31)];
    const cwd = world.folder(`code/project${index % PROJECTS}`);
    const agent = new ScriptedAgent({ kind, cwd, home: world.home, seed, now: () => time++ });
    fill(agent, { seed, bytes: random.between(1, 2 * bytes) });
    agent.turn("Sum up.", `conversation-${index}-end`).close();
    utimesSync(agent.logPath, time / 1000, time / 1000);
  }
}

/** Copies the logs of another home. Each further copy gets ids of its own, or a tool might count it as the same. */
export function copyLogs({ world }: Trial, from: string, copies: number): void {
  for (const name of globSync(LOGS, { cwd: from })) {
    const text = readFileSync(join(from, name), "latin1");
    const { mtime } = statSync(join(from, name));
    for (let copy = 0; copy < copies; copy++) {
      const renumber = (given: string) => (copy ? given.replace(ID, `$1f${copy.toString(16)}`) : given);
      const renamed = renumber(name);
      const path = join(world.home, copy && renamed === name ? name.replace(/(?=\.jsonl?$)/, `-${copy}`) : renamed);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, renumber(text), "latin1");
      utimesSync(path, mtime, mtime);
    }
  }
}

export function logsIn({ world }: Trial): string[] {
  return globSync(LOGS, { cwd: world.home }).map((name) => join(world.home, name));
}
