import { readFileSync } from "node:fs";
import { join } from "node:path";
import { oneLine } from "@shepherd/base/text";
import { refreshKept, reviveGroup, when } from "@shepherd/launcher-core/actions/changes";
import { type Context, openContext } from "@shepherd/launcher-core/actions/context";
import { findRun, listRuns } from "@shepherd/launcher-core/actions/find";
import { lastAnswer, listPeers } from "@shepherd/launcher-core/actions/peers";
import { command, wholeNumber } from "@shepherd/launcher-core/cli/arguments";
import { type Common, print, table } from "@shepherd/launcher-core/cli/output";
import { hasEnded, type Run } from "@shepherd/launcher-core/records/run";
import { reportOf } from "@shepherd/launcher-core/rules/describe";
import { inWords, pageOf } from "@shepherd/launcher-core/rules/pages";
import { spendInWords } from "@shepherd/launcher-core/rules/usage";
import { readRun } from "@shepherd/launcher-core/store/runs";
import type { Agent } from "@shepherd/protocol";
import type { Command } from "commander";
import * as z from "zod";

type ListOptions = Common & { peers?: boolean; all?: boolean; history?: boolean; follow?: boolean };
type ShowOptions = Common & { offset?: number; limit?: number; follow?: boolean };

const EventLine = z.looseObject({ at: z.string(), type: z.string(), runState: z.string() });

function age({ createdAt, endedAt }: Run): string {
  const seconds = Math.round(((endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(createdAt)) / 1000);
  return seconds < 120
    ? `${seconds}s`
    : seconds < 7200
      ? `${Math.round(seconds / 60)}m`
      : `${Math.round(seconds / 3600)}h`;
}

function runTable({ self }: Context, runs: Run[], withIds = false): string {
  if (runs.length === 0) return 'No runs yet. Start one with `shepherd-launch run "TASK"`.';
  const rows = runs.map((run) => [
    withIds ? run.id : run.name,
    run.attention?.kind === "help" ? "asks for help" : run.state.replace("_", " "),
    run.attempts.map(({ profile, kind }) => profile ?? kind).join(" > "),
    run.parent.key === self.key ? "" : run.parent.name,
    run.pane === "open" ? run.child?.paneId : "",
    age(run),
    spendInWords(run.usage),
    (run.attention?.text ?? run.failure?.text ?? run.label ?? run.task)?.slice(0, 80),
  ]);
  return table([[withIds ? "id" : "name", "state", "agent", "parent", "pane", "time", "used", "about"], ...rows]);
}

function peerTable(peers: Agent[]): string {
  if (peers.length === 0) return "No other agents within reach.";
  const rows = peers.map(({ name, agent, state, paneId, history }) => {
    return [name, agent, state, paneId, history.lastAssistantMessage?.text.slice(0, 80)];
  });
  return table([["name", "agent", "status", "pane", "last answer"], ...rows]);
}

/** Prints each run again whenever its state changes, until interrupted. */
async function followList(context: Context, options: ListOptions): Promise<void> {
  const shown = new Map<string, string>();
  const look = () => {
    for (const run of listRuns(context, options).filter(({ id, state }) => shown.get(id) !== state)) {
      shown.set(run.id, run.state);
      print(options, { run }, () => oneLine(reportOf(run, "").split("\n")[0] ?? ""));
    }
    return undefined;
  };
  await when(context, [], look);
}

/** Prints a run's events, and what it is doing between them, until it ends. */
async function followRun(context: Context, followed: Run, options: Common): Promise<void> {
  let printed = 0;
  let activity: string | null = null;
  await when(context, [followed], () => {
    const run = readRun(followed);
    const lines = readFileSync(join(run.folder, "events.jsonl"), "utf8").split("\n").slice(0, -1);
    for (const event of lines.slice(printed).map((line) => EventLine.parse(JSON.parse(line)))) {
      if (event.type === "child" && !options.json) continue;
      const time = new Date(event.at).toTimeString().slice(0, 8);
      print(options, event, () => `${time}  ${event.runState.padEnd(9)}  ${event.type.replaceAll("_", " ")}`);
    }
    printed = lines.length;
    if (run.activity && run.activity !== activity) {
      print(options, { type: "activity", activity: run.activity }, () => `${" ".repeat(21)}${run.activity}`);
    }
    activity = run.activity;
    return hasEnded(run) || undefined;
  });
}

export function addLookingCommands(program: Command): void {
  command(program, "list", "Your group's runs, with their states, attempts, tokens and cost")
    .option("--peers", "the other agents that you can reach")
    .option("--history", "each child's earlier tasks too")
    .option("--all", "every group's runs")
    .option("--follow", "keep printing changes of state")
    .action(async (options: ListOptions) => {
      const context = await openContext();
      if (options.peers) {
        const peers = await listPeers(context);
        return print(options, { peers }, () => peerTable(peers));
      }
      reviveGroup(context, context.self.group);
      await refreshKept(context);
      if (options.follow) return followList(context, options);
      const runs = listRuns(context, options);
      print(options, { runs }, () => runTable(context, runs, options.all || options.history));
    });

  command(program, "show <name>", "A run and its whole answer, or a peer's last answer, without waking either")
    .option("--offset <characters>", "where the page starts", wholeNumber)
    .option("--limit <characters>", "how long it is (default: 24000)", wholeNumber)
    .option("--follow", "print a run's events until it ends")
    .action(async (target: string, options: ShowOptions) => {
      const context = await openContext();
      reviveGroup(context, context.self.group);
      const followed = options.follow ? findRun(context, target) : undefined;
      if (followed) await followRun(context, followed, options);
      const { name, text, run } = await lastAnswer(context, followed?.id ?? target);
      const answer = pageOf(text, options.offset, options.limit);
      print(options, { name, run, answer }, () => {
        const page = inWords(target, answer);
        if (run && !options.offset) return reportOf({ ...run, output: null }, page);
        return text ? page : `${name} has not answered anything yet.`;
      });
    });
}
