import { utimesSync } from "node:fs";
import { DAY_MS } from "@shepherd/base/duration";
import { call } from "@shepherd/client/client";
import { ScriptedAgent } from "../../agents/scripted-agent.ts";
import type { Trial } from "../trial.ts";
import { ours } from "./section.ts";

const KINDS = ["claude", "codex", "pi"] as const;
const OLD_CONVERSATIONS = 10_000;
const ENDED_AGENTS = 100;
const PROJECTS = 40;
const FILES_IN_PROJECT = 300;
/** The mean of the published conversations. */
const EDITS_IN_CONVERSATION = 16;
const TARGET = "1.7x";

function work({ random }: Trial, agent: ScriptedAgent, turns: number): void {
  for (let turn = 0; turn < turns; turn++) {
    agent.batch(() => {
      agent.prompt(`Change part ${turn}.`);
      for (let edit = 0; edit < EDITS_IN_CONVERSATION; edit++) {
        // A few files of each project get most of its edits.
        agent.edit(`src/file${random.between(1, random.between(2, FILES_IN_PROJECT))}.ts`, "old", "new\nmore");
      }
      agent.answer("Changed.");
    });
  }
}

function addOldConversations(trial: Trial): void {
  const { world, random } = trial;
  for (let index = 0; index < OLD_CONVERSATIONS; index++) {
    const time = Math.floor(Date.now() - DAY_MS * (1 + (365 * index) / OLD_CONVERSATIONS));
    const cwd = world.folder(`code/project${index % PROJECTS}`);
    const agent = new ScriptedAgent({ kind: random.pick(KINDS), cwd, home: world.home, seed: index, now: () => time });
    work(trial, agent, 1);
    utimesSync(agent.logPath, time / 1000, time / 1000);
  }
}

export const activity = ours("Files and the digest, with 10,000 old conversations", async (trial, record) => {
  const { world } = trial;
  const addAgents = (count: number, turns: number, now: () => number) =>
    Array.from({ length: count }, (_, index) => {
      const history = (agent: ScriptedAgent) => work(trial, agent, turns);
      return world.addAgent({ kind: trial.random.pick(KINDS), cwd: `code/project${index % 2}`, history, now });
    });
  const ended = addAgents(ENDED_AGENTS, 1, () => Date.now() - DAY_MS);
  await trial.startDaemon();
  await trial.listShows(ended);
  for (const { pane } of ended) pane.close();
  const live = addAgents(10, 3, Date.now);
  await trial.listShows(live);
  addOldConversations(trial);
  await call("files", { history: true, limit: 1 }, world);
  await call("search", { query: "zzzqqq", scope: { all: true } }, world);

  const commands = [
    ["agent", "list", "--all"],
    ["files", "--all"],
    ["files", "--all", "--json"],
    ["files", live[0]?.pane.id ?? "", "--all"],
    ["files", "--history"],
    ["files", "--history", "--path", "project7/src/file12.ts", "--json"],
    ["files", "--history", "--path", "absent"],
    ["digest", "--all"],
    ["digest", "--all", "--json"],
  ];
  for (const command of commands) {
    record(`\`${command.join(" ")}\`, over \`node -e 0\``, await trial.time(...command), TARGET);
  }
});
