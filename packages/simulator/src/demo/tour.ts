import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "@shepherd/protocol/records";
import type { ResponseOf } from "@shepherd/protocol/routes";
import { until } from "../until.ts";
import type { World } from "../world/world.ts";
import { addDemoAgents, afternoon, type DemoAgents, finishTheFix } from "./agents.ts";
import type { DemoOutput } from "./output.ts";

const BEAT_MS = 1500;

const isIndexed = ({ history }: Agent) => history.messageCount > 0 && !history.indexing;

export async function tour(world: World, display: DemoOutput, signal: AbortSignal): Promise<void> {
  display.heading("Shepherd demo");
  display.note("Herdr is simulated and the five agents are scripted. The daemon and the");
  display.note("commands are the real ones, in a scratch folder that is removed at the end.");

  const team = addDemoAgents(world);
  const from = world.herdr.addPane({ cwd: team.builder.cwd });
  const run = (args: string[]) => world.shepherd(args, { from, env: display.env });
  const show = (...args: string[]) => display.command(args, run);
  const list = () => world.json<ResponseOf<"agent/list">>(["agent", "list"], { from });
  // The daemon is started first so that a failure is reported. Inside `until`, it would only be retried.
  await list();
  await until(async () => signal.aborted || (await list()).agents.filter(isIndexed).length === world.agents.length, {
    what: "the demo's agents to be indexed",
  });

  display.heading("Who is working, who has finished and who is stuck");
  await show("agent", "list");

  await display.pause("why the migrator is stuck");
  display.heading("One agent's state");
  await show("agent", "get", "migrator");

  await display.pause("what the reviewer said");
  display.heading("A conversation, read from the agent's own log");
  await show("agent", "read", "reviewer");

  await display.pause("wait for the builder");
  display.heading("An outcome, as soon as the turn ends");
  await Promise.all([
    show("agent", "wait", "builder", "--timeout", "1m"),
    sleep(display.interactive ? BEAT_MS : 0, undefined, { signal }).then(() => finishTheFix(team)),
  ]);

  await display.pause("search");
  display.heading("One search across every agent");
  await show("search", "idempotency");

  await display.pause("the files that they changed");
  display.heading("Which files changed, and where two agents are in the same one");
  await show("files");

  await display.pause("what they cost");
  display.heading("What it cost");
  await show("usage", "--by", "agent");

  await display.pause("the digest");
  display.heading("What happened while you were away");
  await show("digest");

  if (!display.interactive) return;
  await display.pause("the live board, shepherd top (q closes it)");
  await showBoard(world, team, { ...world.envOf(from), ...display.env }, signal);
}

async function showBoard(world: World, team: DemoAgents, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<void> {
  const steps = afternoon(team);
  const beat = setInterval(() => steps.next(), BEAT_MS);
  const board = spawn(process.execPath, [world.cli, "top"], { env, stdio: "inherit", signal });
  await once(board, "close").finally(() => clearInterval(beat));
}
