import { KINDS } from "../../kinds.ts";
import { outcomeLatency, startWatch } from "../latency.ts";
import { elapsed, printed, repeat } from "../measure.ts";
import { duration, median, type Recorder } from "../report.ts";
import type { Trial } from "../trial.ts";
import { ours, QUICK } from "./section.ts";

export const commands = ours("Every command, with 30 agents, over `node -e 0`", async (trial, record) => {
  const { world } = trial;
  const agents = trial.addAgents(30, KINDS);
  await trial.startDaemon();
  await trial.settled();
  await world.json(["inbox", "--as", "bench", "--all"]);

  const watch = await startWatch(trial);
  const inWatch = await outcomeLatency(trial, agents, 15, () => printed(watch, '{"type":"outcome"'));
  const inWait = await outcomeLatency(trial, agents, 15, ({ pane }) => world.json(["agent", "wait", pane.id, "--all"]));
  await watch.stop();

  const { messages } = (await world.json(["agent", "read", "agent1", "--all"])).agent;
  const scoped = [
    "agent list",
    "agent list --json",
    "agent get agent1",
    "agent read agent1",
    "agent read agent1 --full",
    "agent read agent1 --before REF",
    "agent read agent1 --limit 500 --json",
    "agent wait agent1",
    "inbox --as bench",
    "search cursor",
    "top",
  ];
  for (const command of scoped) {
    const args = command.split(" ").map((word) => (word === "REF" ? messages[0].ref : word));
    record(
      `\`${command}\``,
      await trial.time(...args, "--all"),
      /^(top|agent wait)|500/.test(command) ? undefined : QUICK,
    );
  }
  for (const command of ["daemon status", "help", "--version"]) {
    record(`\`${command}\``, await trial.time(...command.split(" ")));
  }
  record("`doctor`", await trial.time("doctor"));
  record("`log FILE` of 200 KB", await trial.time("log", agents[0]?.logPath ?? ""));
  record("`watch`: start until ready", duration(median(await repeat(5, () => elapsed(() => startWatch(trial))))));
  record("Turn's end until its outcome in `watch`, p95", inWatch, "250 ms");
  record("Turn's end until `agent wait` exits, p95", inWait, "250 ms");
  await timeMcp(trial, record);
});

async function timeMcp(trial: Trial, record: Recorder): Promise<void> {
  const start = performance.now();
  const server = trial.world.spawn(["mcp", "--all"]);
  const send = (message: object) => server.process.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const ask = async (method: string, params: object) => {
    server.stdout = "";
    const ms = await elapsed(() => {
      send({ id: ++id, method, params });
      return printed(server, "\n");
    });
    const [{ result }] = server.records();
    if (!result || result.isError) throw new Error(`MCP refused ${method}: ${server.stdout}`);
    return ms;
  };

  await ask("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  record("`mcp`: start until initialised", duration(performance.now() - start));
  send({ method: "notifications/initialized" });
  const tools = { list: {}, get: { target: "agent1" }, read: { target: "agent1" }, search: { query: "cursor" } };
  for (const [name, input] of Object.entries(tools)) {
    record(`\`mcp\`: ${name}`, duration(median(await repeat(30, () => ask("tools/call", { name, arguments: input })))));
  }
}
