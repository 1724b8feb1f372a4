import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatAge } from "@shepherd/base/duration";
import { clip, oneLine } from "@shepherd/base/text";
import {
  type Context,
  describeRun,
  durationOf,
  findRun,
  formatUsage,
  hasEnded,
  listPeers,
  listRuns,
  openContext,
  type Run,
  readLastAnswer,
  readRun,
  refreshGroup,
  watchUntil,
} from "@shepherd/launcher-core/reading";
import type { Agent } from "@shepherd/protocol";
import * as z from "zod/mini";
import { formatPage, pageOf } from "../../pages.ts";
import type { Handlers } from "../commands.ts";
import { tableOf } from "../output.ts";
import type { Shell } from "../shell.ts";

type Json = { json?: boolean };

const EventLine = z.looseObject({ at: z.string(), type: z.string(), runState: z.string() });

/** What a run needs or is about, for a row of a list. An agent may draw a banner above its question. */
function gistOf({ attention, failure, label, task, state, activity }: Run): string {
  if (attention?.kind === "startup") return /.*\?.*/.exec(attention.text)?.[0] ?? attention.text;
  return attention?.text ?? failure?.text ?? (state === "starting" ? activity : null) ?? label ?? task ?? "";
}

function runTable({ self }: Context, runs: Run[], withIds = false) {
  if (runs.length === 0) return 'No runs yet. Start one with `shepherd-launch run "TASK"`.';
  return tableOf<Run>(runs, {
    ...(withIds ? { id: ({ id }) => id } : { name: ({ name }) => name }),
    state: ({ attention, state }) => (attention?.kind === "help" ? "asks for help" : state.replace("_", " ")),
    agent: ({ attempts }) => attempts.map(({ profile, kind }) => profile ?? kind).join(" > "),
    parent: ({ parent }) => (parent.key === self.key ? "" : parent.name),
    pane: ({ pane, child }) => (pane === "open" ? child?.paneId : ""),
    time: (run) => formatAge(durationOf(run)),
    used: ({ usage }) => formatUsage(usage),
    about: (run) => clip(gistOf(run), 80),
  });
}

function peerTable(peers: Agent[]) {
  if (peers.length === 0) return "No other agents within reach.";
  return tableOf(peers, {
    name: ({ name }) => name,
    agent: ({ agent }) => agent,
    status: ({ state }) => state,
    pane: ({ paneId }) => paneId,
    "last answer": ({ history }) => clip(history.lastAssistantMessage?.text ?? "", 80),
  });
}

/** Prints each run again whenever its state changes, until interrupted. */
async function followList(
  shell: Shell,
  context: Context,
  options: Json & { history?: boolean; all?: boolean },
): Promise<void> {
  const shown = new Map<string, string>();
  const look = () => {
    for (const run of listRuns(context, options).filter(({ id, state }) => shown.get(id) !== state)) {
      shown.set(run.id, run.state);
      shell.print(options, { run }, () => oneLine(describeRun(run, "").split("\n")[0] ?? ""));
    }
    return undefined;
  };
  await watchUntil(context, [context.self.group], look);
}

/** Prints a run's events, and what it is doing between them, until it ends. */
async function followRun(shell: Shell, context: Context, followed: Run, options: Json): Promise<void> {
  let printed = 0;
  let activity: string | null = null;
  await watchUntil(context, [followed.parent.group], () => {
    const run = readRun(followed);
    const lines = readFileSync(join(run.folder, "events.jsonl"), "utf8").split("\n").slice(0, -1);
    for (const event of lines.slice(printed).map((line) => EventLine.parse(JSON.parse(line)))) {
      if (event.type === "child" && !options.json) continue;
      const time = new Date(event.at).toTimeString().slice(0, 8);
      shell.print(options, event, () => `${time}  ${event.runState.padEnd(9)}  ${event.type.replaceAll("_", " ")}`);
    }
    printed = lines.length;
    if (run.activity && run.activity !== activity) {
      shell.print(options, { type: "activity", activity: run.activity }, () => `${" ".repeat(21)}${run.activity}`);
    }
    activity = run.activity;
    return hasEnded(run) || undefined;
  });
}

export const handlers = (shell: Shell): Handlers => ({
  async list(flags) {
    const context = await openContext(shell);
    if (flags.peers) {
      const peers = await listPeers(context);
      return shell.print(flags, { peers }, () => peerTable(peers));
    }
    await refreshGroup(context);
    if (flags.follow) return followList(shell, context, flags);
    const runs = listRuns(context, flags);
    shell.print(flags, { runs }, () => runTable(context, runs, flags.all || flags.history));
  },

  async show(flags, [target = ""]) {
    const context = await openContext(shell);
    await refreshGroup(context, target);
    const followed = flags.follow ? findRun(context, target) : undefined;
    if (followed) await followRun(shell, context, followed, flags);
    const { name, text, run } = await readLastAnswer(context, followed?.id ?? target);
    const answer = pageOf(text, flags.offset, flags.limit);
    shell.print(flags, { name, run, answer }, () => {
      const page = formatPage(target, answer);
      if (run && !flags.offset) return describeRun({ ...run, output: null }, page);
      return text ? page : `${name} has not answered anything yet.`;
    });
  },
});
