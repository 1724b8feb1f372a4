import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "@shepherd/protocol/records";
import type { ResponseOf } from "@shepherd/protocol/routes";
import { until } from "../until.ts";
import type { World } from "../world/world.ts";
import { afternoon, assembleCast, type Cast, finishTheFix } from "./cast.ts";
import type { Stage } from "./stage.ts";

const BEAT_MS = 1500;

const isIndexed = ({ history }: Agent) => history.messageCount > 0 && !history.indexing;

export async function tour(world: World, stage: Stage, signal: AbortSignal): Promise<void> {
  stage.heading("Shepherd demo");
  stage.note("Herdr is simulated and the five agents are scripted. The daemon and the");
  stage.note("commands are the real ones, in a scratch folder that is removed at the end.");

  const cast = assembleCast(world);
  const from = world.herdr.addPane({ cwd: cast.builder.cwd });
  const run = (args: string[]) => world.shepherd(args, { from, env: stage.env });
  const show = (...args: string[]) => stage.command(args, run);
  const list = () => world.json<ResponseOf<"agent/list">>(["agent", "list"], { from });
  // A daemon that cannot start says why here, where `until` would only try again.
  await list();
  await until(async () => signal.aborted || (await list()).agents.filter(isIndexed).length === world.agents.length, {
    what: "the demo's agents to be indexed",
  });

  stage.heading("Who is working, who has finished and who is stuck");
  await show("agent", "list");

  await stage.pause("why the migrator is stuck");
  stage.heading("One agent's state");
  await show("agent", "get", "migrator");

  await stage.pause("what the reviewer said");
  stage.heading("A conversation, read from the agent's own log");
  await show("agent", "read", "reviewer");

  await stage.pause("wait for the builder");
  stage.heading("An outcome, as soon as the turn ends");
  await Promise.all([
    show("agent", "wait", "builder", "--timeout", "1m"),
    sleep(stage.interactive ? BEAT_MS : 0, undefined, { signal }).then(() => finishTheFix(cast)),
  ]);

  await stage.pause("search");
  stage.heading("One search across every agent");
  await show("search", "idempotency");

  if (!stage.interactive) return;
  await stage.pause("the live board, shepherd top (q closes it)");
  await showBoard(world, cast, { ...world.envOf(from), ...stage.env }, signal);
}

async function showBoard(world: World, cast: Cast, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<void> {
  const steps = afternoon(cast);
  const beat = setInterval(() => steps.next(), BEAT_MS);
  const board = spawn(process.execPath, [world.cli, "top"], { env, stdio: "inherit", signal });
  await once(board, "close").finally(() => clearInterval(beat));
}
