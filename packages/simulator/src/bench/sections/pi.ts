import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writeText } from "../../files.ts";
import { KINDS } from "../../kinds.ts";
import { ScriptedModel } from "../../model/scripted-model.ts";
import { realAgent } from "../../real/real-agent.ts";
import { printed, repeat } from "../measure.ts";
import { duration, median } from "../report.ts";
import { ours } from "./section.ts";

const EXTENSION = join(import.meta.dirname, "../../../../shepherd-pi");
const EVENTS = "session_start input before_agent_start agent_start context message_end agent_end agent_settled".split(
  " ",
);

// Pi loads extensions, and calls their handlers, in order. So two probes around ours see all the time that it takes.
const OPENING_PROBE = `export default (pi) => {
  const open = () => void (globalThis.openedAt = performance.now());
  for (const event of ${JSON.stringify(EVENTS)}) pi.on(event, open);
  open();
};`;
const closingProbe = (log: string) => `import { appendFileSync } from "node:fs";
export default (pi) => {
  let spent = performance.now() - globalThis.openedAt;
  for (const event of ${JSON.stringify(EVENTS)}) pi.on(event, () => {
    spent += performance.now() - globalThis.openedAt;
    if (event !== "session_start" && event !== "agent_settled") return;
    appendFileSync(${JSON.stringify(log)}, spent + "\\n");
    spent = 0;
  });
};`;

export const pi = ours("The Pi extension, in real Pi, as the owner of 30 agents", async (trial, record) => {
  const { world } = trial;
  const agents = trial.addAgents(30, KINDS);
  const pane = world.herdr.addAgent({ kind: "pi", name: "owner", cwd: world.folder("owner") });
  await trial.startDaemon();
  await trial.settled();
  const model = await ScriptedModel.start();
  world.defer(() => model.close());
  const real = await realAgent("pi", { home: world.home, cwd: pane.cwd, model, env: world.envOf(pane) });
  const [opening, closing, log] = ["opening.js", "closing.js", "spent.txt"].map((name) => join(world.home, name)) as [
    string,
    string,
    string,
  ];
  writeText(opening, OPENING_PROBE);
  writeText(closing, closingProbe(log));

  /** Milliseconds between the probes: for the start, then for each prompt. */
  async function session(extensions: string[], prompts: number): Promise<number[]> {
    writeText(log, "");
    const rpc = world.own(
      real.spawn(["--mode", "rpc", ...[opening, ...extensions, closing].flatMap((path) => ["-e", path])]),
    );
    pane.setProcesses([{ pid: rpc.pid, name: "pi", argv: ["pi"], cwd: pane.cwd }]);
    const send = (request: object, awaited: string) => {
      rpc.process.stdin.write(`${JSON.stringify(request)}\n`);
      return printed(rpc, awaited);
    };
    await send({ type: "get_state" }, '"get_state"');
    if (extensions.length > 0 && prompts > 0) await send({ type: "prompt", message: "/shepherd on" }, "◆ Shepherd");
    for (let count = 0; count < prompts; count++) {
      // A snapshot that has changed is the costly case.
      agents[0]?.prompt(trial.mark());
      await sleep(100);
      await send({ type: "prompt", message: "Anything new?" }, '"agent_settled"');
    }
    await rpc.stop();
    return readFileSync(log, "utf8").trim().split("\n").map(Number);
  }

  const startMs = async (extensions: string[]) =>
    median(await repeat(7, async () => (await session(extensions, 0))[0] ?? Number.NaN));
  record("Time added to Pi's start", duration((await startMs([EXTENSION])) - (await startMs([]))), "30 ms");
  record("Time added to a prompt", duration(median((await session([EXTENSION], 30)).slice(1))), "1 ms");
  if (!model.requests.at(-1)?.fresh.includes("agent1")) throw new Error("Pi's prompts carried no snapshot");
});
