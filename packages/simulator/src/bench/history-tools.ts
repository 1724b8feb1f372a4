// How each tool that is compared on history is started and asked. None may send telemetry or look for updates.
import { join } from "node:path";
import { call } from "@shepherd/client/client";
import { Child, type Environment } from "../child.ts";
import { peakMemory, peakMemoryUntilEnd } from "./measure.ts";
import type { Settings, Trial } from "./trial.ts";

export interface HistoryTool {
  name: string;
  env: Environment;
  /** Reads every log from nothing until it can search them, and returns the most memory that this took. */
  index(): Promise<number>;
  /** Starts whatever keeps its answers quick and current. */
  serve?(): Promise<void>;
  search(query: string): string[];
  list: string[];
  /** Where it keeps its index. */
  folder: string;
  stop?(): Promise<unknown>;
}

const QUIET = { DO_NOT_TRACK: "1" };

async function runToEnd(trial: Trial, [program = "", ...args]: string[], env: Environment): Promise<number> {
  const child = new Child(program, args, { env, cwd: trial.world.home, input: "" });
  const peak = await peakMemoryUntilEnd(child);
  const { code, stderr } = await child.finished;
  if (code !== 0) throw new Error(`${program} exited with ${code}: ${stderr}`);
  return peak;
}

export function shepherd(trial: Trial): HistoryTool {
  const { world } = trial;
  const cli = [process.execPath, world.cli];
  return {
    name: "Shepherd",
    env: world.env,
    async index() {
      await world.json(["search", "zzzqqq", "--history"]);
      trial.pid = (await call("daemon/status", {}, world)).pid;
      return peakMemory(trial.pid);
    },
    search: (query) => [...cli, "search", query, "--history", "--json"],
    list: [...cli, "history", "list", "--json"],
    folder: world.shepherdHome,
    stop: () => trial.stopDaemon(),
  };
}

function agentsview(trial: Trial, program: string): HistoryTool {
  const { world } = trial;
  const off = { AGENTSVIEW_TELEMETRY_ENABLED: "0", AGENTSVIEW_DISABLE_UPDATE_CHECK: "1", AGENTSVIEW_NO_BROWSER: "1" };
  const data = world.folder("agentsview");
  const env = { ...world.env, ...QUIET, ...off, AGENTSVIEW_DATA_DIR: data };
  const stop = () => new Child(program, ["daemon", "stop"], { env, cwd: world.home, input: "" }).finished;
  return {
    name: "agentsview",
    env,
    index: () => runToEnd(trial, [program, "sync"], { ...env, AGENTSVIEW_NO_DAEMON: "1" }),
    async serve() {
      world.defer(stop);
      // This returns once the daemon has looked at every log.
      await runToEnd(trial, [program, "daemon", "start"], env);
    },
    search: (query) => [program, "session", "search", query, "--limit", "20", "--json"],
    list: [program, "session", "list", "--limit", "20", "--json"],
    folder: data,
    stop,
  };
}

function deja(trial: Trial, program: string): HistoryTool {
  const env = { ...trial.world.env, ...QUIET, DEJA_OFFLINE: "1" };
  return {
    name: "deja-vu",
    env,
    index: () => runToEnd(trial, [program, "index"], env),
    search: (query) => [program, "search", "--json", query],
    list: [program, "last", "20", "--json"],
    folder: join(trial.world.home, ".cache/deja"),
  };
}

export function peers(trial: Trial, settings: Settings): HistoryTool[] {
  return [
    ...(settings.agentsview ? [agentsview(trial, settings.agentsview)] : []),
    ...(settings.deja ? [deja(trial, settings.deja)] : []),
  ];
}
