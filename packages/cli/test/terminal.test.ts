import { createServer } from "node:http";
import { until } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, onTestFinished, test } from "vitest";
import { sampleAgent } from "./samples.ts";
import { isInstalled, sharedTeam, shell, team, terminal } from "./support.ts";

const readOnlyTeam = sharedTeam();
const withTmux = test.runIf(isInstalled("tmux"));

withTmux("the board is pushed to, puts the blocked first, and survives a resize and a restart", async () => {
  const { world, lead, reviewer, tester } = await team();
  const top = await terminal(world, 'shepherd top; echo "left with $?"; sleep 600', world.envOf(lead));
  await top.shows(/3 agents[\s\S]*▌ ○ idle +lead[\s\S]*認証のテストはすべて通りました/);

  tester.prompt("片付けて").requestApproval("rm -rf build");
  await top.shows(/1 blocked[\s\S]*▲ blocked +tester +claude[\s\S]*\? .*rm -rf build[\s\S]*lead/);
  await top.resize(200);
  await top.shows(/│ asks\n.*│ +Bash: rm -rf build/);

  await world.json(["daemon", "stop"]);
  await top.shows(/reconnecting/);
  reviewer.turn("Again", "Said while the daemon was stopped.");
  await world.json(["daemon", "start"]);
  await top.shows(
    (screen) => screen.includes("Said while the daemon was stopped.") && !screen.includes("reconnecting"),
  );

  tester.pane.close();
  await top.shows((screen) => screen.includes("2 agents") && !screen.includes("tester"));
  await top.press("q");
  await top.shows(/^left with 0/);
});

withTmux("the board opens a conversation, follows it, reaches its start, and searches", async () => {
  const { world, lead, reviewer } = await team();
  for (let turn = 0; turn < 40; turn++) reviewer.turn(`question ${turn}`, `answer ${turn}`);
  const top = await terminal(world, "shepherd top", world.envOf(lead));
  await top.shows(/answer 39/);
  await top.press("Down", "Enter");
  await top.shows(/^reviewer · codex[\s\S]*answer 38[\s\S]*answer 39/);
  reviewer.turn("もう一度", "直しました");
  await top.shows(/answer 39[\s\S]*直しました/);

  await top.press("Home");
  await top.shows(/question 1[56]/);
  await top.press("-N", "30", "PageUp");
  await top.shows(/Hello[\s\S]*Review the retry logic/);

  await top.type("/question 7");
  await top.shows(/^\/ question 7[\s\S]*▌ reviewer.*\n▌ +question 7\n/);
  await top.press("Enter");
  await top.shows(/question 7\n\n↓ later messages/);
  await top.press("Escape");
  await top.shows(/^\/ question 7/);
});

test("without a terminal, top prints the board once", async () => {
  const { world, lead: from } = await readOnlyTeam();
  expect((await world.shepherd(["top"], { from })).stdout).toMatch(/^name +agent[\s\S]*reviewer/);
});

withTmux("progress shows while indexing holds up an answer, and is wiped when it comes", async () => {
  const world = await testWorld();
  const indexed = Promise.withResolvers();
  // A stand-in, since the real daemon cannot be held part of the way through a log.
  const replies = {
    "/v1/daemon/status": { state: "running", indexing: 1 },
    "/v1/agent/list": { agents: [sampleAgent({}, { indexing: { done: 1, total: 4 } })] },
    "/v1/agent/get": indexed.promise,
  };
  const daemon = createServer(async ({ url }, response) => response.end(`${JSON.stringify(await replies[url])}\n`));
  world.folder(".shepherd");
  await new Promise((listening) => daemon.listen(world.socketPath, listening));
  world.defer(() => daemon.close());

  const screen = await terminal(world, "shepherd agent get reviewer --all; sleep 600");
  await screen.shows(/^━{5}·{15} indexing the log of reviewer, 25%/);
  indexed.resolve({ agent: sampleAgent() });
  expect(await screen.shows(/^reviewer · codex/)).not.toContain("indexing");
});

const SHELLS = {
  bash: ["bash --norc", 'eval "$(shepherd completion bash)"'],
  zsh: ["zsh -f", 'autoload -U compinit; compinit -uD; eval "$(shepherd completion zsh)"'],
  fish: ["fish --no-config", "set -g fish_autosuggestion_enabled 0; shepherd completion fish | source"],
};

for (const [name, [program, setUp]] of Object.entries(SHELLS)) {
  test.runIf(isInstalled("tmux") && isInstalled(name))(
    `${name} completes commands, flags, live agents and files`,
    async () => {
      const { world, lead } = await readOnlyTeam();
      // An agent without a name is completed by its pane's id.
      const nameless = world.addAgent({ kind: "gemini" });
      onTestFinished(async () => {
        nameless.pane.close();
        await until(async () => (await world.ask("agent/list", { scope: { all: true } })).agents.length === 3);
      });
      await shell(world, "touch session.jsonl").finished;
      const typist = await terminal(world, program, world.envOf(lead), 160);
      await typist.type(`${setUp}; echo loaded | tr a-z A-Z\n`);
      await typist.shows(/LOADED/);
      const completes = async (typed: string, expected: string) => {
        await typist.press("C-u");
        await typist.type(`${typed}\t`);
        await typist.shows((screen) => screen.includes(expected));
      };
      await completes("shepherd dae", "shepherd daemon");
      await completes("shepherd agent re", "shepherd agent read");
      await completes("shepherd agent read rev", "shepherd agent read reviewer");
      await completes("shepherd agent read reviewer --not", "reviewer --notices");
      await completes("shepherd agent get --all w1:", `--all ${nameless.pane.id}`);
      await completes("shepherd search x --role=ass", "--role=assistant");
      await completes("shepherd agent list --session d", "--session default");
      await completes("shepherd log sess", "log session.jsonl");
    },
  );
}
