import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Child } from "../../child.ts";
import { writeText } from "../../files.ts";
import { KINDS, type Kind } from "../../kinds.ts";
import type { PaneAgent } from "../../world/pane-agent.ts";
import { BUILT_LAUNCHER } from "../../world/world.ts";
import { elapsed, printed } from "../measure.ts";
import { spread } from "../report.ts";
import { ours } from "./section.ts";

const CHILDREN = 10;
const ROUNDS = 2;
const STORED = { own: 100, otherGroups: 100, inEachOther: 20 };

/** Stores copies of a finished run and of its group, as a month of use leaves them. */
function storeCopies({ id, folder, parent }: { id: string; folder: string; parent: { group: string } }): void {
  const copy = (path: string, run: string, group: string) => {
    const renamed = (text: string) => text.replaceAll(id, run).replaceAll(parent.group, group);
    const text = renamed(readFileSync(path, "utf8"));
    // Each other group has a main of its own.
    writeText(renamed(path), group === parent.group ? text : text.replace(/"(terminalId|paneId)": "/g, `$&${group}`));
  };
  const status = join(folder, "status.json");
  for (let run = 0; run < STORED.own; run++) copy(status, `old-${run}`, parent.group);
  for (let group = 0; group < STORED.otherGroups; group++) {
    copy(join(folder, "../../main.json"), id, `main-0${group}`);
    for (let run = 0; run < STORED.inEachOther; run++) copy(status, `old-${group}-${run}`, `main-0${group}`);
  }
}

export const launcher = ours(`The launcher, with ${CHILDREN} children at work`, async (trial, record) => {
  const { world } = trial;
  const parent = trial.addAgent("claude", "parent");
  await trial.startDaemon();
  const env = world.envOf(parent);
  const launch = (...args: string[]) =>
    world.own(new Child(process.execPath, [BUILT_LAUNCHER, ...args, "--json"], { env, cwd: parent.cwd }));

  const atWork: PaneAgent[] = [];
  world.herdr.onLaunch = (pane, { kind }) => {
    const child = world.attachAgent(pane, { kind: kind as Kind, name: pane.name });
    pane.onPrompt = (text) => atWork.push(child.prompt(text));
  };
  world.defer(() => Promise.all(atWork.map(({ pane }) => launch("stop", pane.name ?? "").finished)));
  const receipts: number[] = [];
  let started = 0;
  async function fillUp() {
    for (let missing = CHILDREN - atWork.length; missing > 0; missing--) {
      const start = performance.now();
      const { code, stderr } = await launch("run", "Work.", "--kind", KINDS[started++ % KINDS.length] as Kind).finished;
      if (code !== 0) throw new Error(stderr);
      receipts.push(performance.now() - start);
    }
    await trial.poll(50, async () => atWork.length === CHILDREN);
  }

  const results: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await fillUp();
    // Each run has its own waiting command, and the runs finish within a second or so of one another.
    const waiters = atWork.map(({ pane }) => launch("wait", pane.name ?? ""));
    await sleep(3000);
    const timings = atWork.splice(0).map(async (child, index) => {
      await sleep(trial.random.between(0, 1500));
      const answer = trial.mark();
      return elapsed(() => child.answer(answer) && printed(waiters[index] as Child, answer));
    });
    results.push(...(await Promise.all(timings)));
  }
  record("`run` until its receipt, p95", spread(receipts));
  record("A child's last log line until its result reaches `wait`, p95", spread(results), "300 ms");
  const [run] = JSON.parse((await launch("list").finished).stdout).runs;
  const timeReading = async (stored: string) => {
    const time = (...args: string[]) => trial.timeProgram([process.execPath, BUILT_LAUNCHER, ...args], env);
    record(`\`list\`, ${stored}, over \`node -e 0\``, await time("list"), "2x");
    record(`\`show\`, ${stored}, over \`node -e 0\``, await time("show", run.name), "2x");
  };
  await sleep(1000);
  await timeReading(`${CHILDREN * ROUNDS} runs`);
  storeCopies(run);
  await timeReading(`${STORED.own} more of its own and ${STORED.otherGroups * STORED.inEachOther} of others`);
});
