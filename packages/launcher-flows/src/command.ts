import { ShepherdError } from "@shepherd/base/errors";
import { oneLine } from "@shepherd/base/text";
import { shepherdHome } from "@shepherd/client/environment";
import { type Context, openContext } from "@shepherd/launcher-core/actions/context";
import { readTextFile } from "@shepherd/launcher-core/actions/inputs";
import { command, milliseconds } from "@shepherd/launcher-core/cli/arguments";
import { type Common, EXIT_CODES, print, table } from "@shepherd/launcher-core/cli/output";
import { spendInWords } from "@shepherd/launcher-core/rules/usage";
import { loadConfig } from "@shepherd/launcher-core/settings/config";
import { namesIn } from "@shepherd/launcher-core/store/files";
import type { Command } from "commander";
import { resumeFlow, startFlow, stopFlow } from "./actions.ts";
import { describeRecipe, listRecipes } from "./catalog.ts";
import { placesOf } from "./definition.ts";
import { type FlowRequest, prepareFlow } from "./prepare.ts";
import { type Flow, isOpen } from "./records.ts";
import { findFlow, flowsFolder, listFlows, readAnswer } from "./store.ts";
import { progressOf, standingOf, summaryOf, titleOf } from "./view.ts";
import { markFlowsDelivered, waitForRunsAndFlows } from "./wait.ts";

type Waiting = Common & { wait?: boolean };

const LISTED_FLOWS = 20;

/** Looking at flows takes no pane, so outside Herdr the caller is taken for a Pi with no children. */
function anyContext(): Promise<Context> | Context {
  if (process.env.HERDR_PANE_ID) return openContext();
  const pane = { paneId: "", terminalId: "", workspaceId: "", shellPid: null };
  const self = { key: "nobody", group: "nobody", name: "nobody", kind: "pi", depth: 0, socketPath: "", pane };
  return { env: process.env, cwd: process.cwd(), home: shepherdHome(), self };
}

/** Tells of each step whose standing has changed, apart from the result on standard output. */
function narrator(): (flows: Flow[]) => void {
  const told = new Map<string, string>();
  return (flows) => {
    for (const step of flows.flatMap(({ steps }) => steps)) {
      const line = `${oneLine(step.phase)}: ${titleOf(step)}: ${standingOf(step)}`;
      if (told.get(step.name) !== line) console.error(line);
      told.set(step.name, line);
    }
  };
}

async function wait(ctx: Context, target: string, { json, timeout }: Common & { timeout?: number }): Promise<void> {
  const onChange = !json && process.stderr.isTTY ? narrator() : undefined;
  const found = findFlow(ctx, target);
  const { status, flows } = await waitForRunsAndFlows(ctx, [found.id], { timeoutMs: timeout, onChange });
  const [flow = found] = flows;
  const answer = readAnswer(flow);
  print({ json }, { status, flow, answer }, () => summaryOf(flow, answer));
  process.exitCode = EXIT_CODES[status];
  process.stdout.write("", (error) => error || markFlowsDelivered(ctx, flows));
}

/** `wait`, `show` and `stop` take a flow's id as they take a run's. `wait` handles several names itself. */
export function withFlowCommand(args: string[]): string[] {
  const [verb = "", target = "", next = "-"] = args;
  const isFlow =
    /^(wait|show|stop)$/.test(verb) && next.startsWith("-") && namesIn(flowsFolder(shepherdHome())).includes(target);
  return isFlow ? ["flow", ...args] : args;
}

async function receipt(ctx: Context, flow: Flow, { json, wait: waits }: Waiting): Promise<void> {
  if (waits) return wait(ctx, flow.id, { json });
  print({ json }, { flow }, () => `${progressOf(flow)}\nGet its result with \`shepherd-launch flow wait ${flow.id}\`.`);
}

async function list(options: Common): Promise<void> {
  const ctx = await anyContext();
  const config = loadConfig(ctx);
  const recipes = listRecipes(config).map(describeRecipe);
  const flows = listFlows(ctx).filter((flow, at, all) => isOpen(flow) || at >= all.length - LISTED_FLOWS);
  print(options, { recipes, flows, warnings: config.warnings }, () => {
    const rows = recipes.map(({ name, source, description, error }) => [name, source, error ? "(error)" : description]);
    const runs = flows.map(({ id, name, state, usage, cwd }) => [id, name, state, spendInWords(usage), cwd]);
    return [
      table([["flow", "source", "description"], ...rows]),
      ...recipes.flatMap(({ error }) => error ?? []),
      ...config.warnings,
      ...(runs.length > 0 ? [table([["id", "flow", "state", "spent", "folder"], ...runs])] : []),
    ].join("\n\n");
  });
}

async function check(target: string, options: Common): Promise<void> {
  const { recipe, spec, warnings } = await prepareFlow(await anyContext(), { flow: target }, "flow-check", true);
  const places = placesOf(spec.definition);
  print(options, { recipe, definition: spec.definition, warnings }, () => {
    const rows = places.map(({ phase, step, template }) => [
      phase,
      step.label ?? step.as,
      step.role,
      oneLine(template).slice(0, 60),
    ]);
    return [`${recipe.path} is sound.`, table([["phase", "step", "role", "task"], ...rows]), ...warnings].join("\n");
  });
}

export function addFlowCommands(program: Command): void {
  const flow = program
    .command("flow")
    .description("Run a recipe or a file of stages: flow NAME|FILE [TASK]")
    .addHelpText("after", "\n`run` can be left out. See `shepherd-launch flow help run` for its options.");

  flow
    .command("run [flow] [task]", { isDefault: true })
    .description("Check a flow, then start it")
    .option("--json", "print JSON")
    .option("--file <path>", "read the task from a file, or with - from standard input")
    .option("--kind <kind>", "the agent for steps that name no kind, model or profile")
    .option("--model <model>", "the model for those steps")
    .option("--thinking <level>", "for steps that set none")
    .option("--timeout <duration>", "the longest that one step may take")
    .option("--cwd <folder>", "where it runs (default: here)")
    .option("--worktree <branch>", "do it all in a git worktree of that branch")
    .option("--base <commit>", "where {diff} and new worktrees start (default: HEAD)")
    .option("--wait", "wait, and print the result")
    .action(
      async (
        name: string | undefined,
        given: string | undefined,
        options: Waiting & Partial<FlowRequest> & { file?: string },
      ) => {
        const { json, wait, file, ...request } = options;
        if (name === undefined) return list(options);
        if (given !== undefined && file !== undefined)
          throw new ShepherdError("usage", "Give a task or --file, not both.");
        const ctx = await openContext();
        const task = file === undefined ? given : readTextFile(ctx.cwd, file);
        await receipt(ctx, await startFlow(ctx, { ...request, flow: name, task }), { json, wait });
      },
    );

  command(flow, "list", "The flows that can be run, and the latest that have been").action(list);
  command(flow, "check <flow>", "Find the faults in a flow, and start nothing").action(check);

  command(flow, "show <id>", "Its progress by phase, and its answer").action(async (id: string, options: Common) => {
    const flow = findFlow(await anyContext(), id);
    const answer = readAnswer(flow);
    print(options, { flow, answer }, () => summaryOf(flow, answer));
  });

  command(flow, "wait <id>", "Wait until it ends or needs a person")
    .option("--timeout <duration>", "give up after this long; the flow goes on", milliseconds)
    .addHelpText("after", "\nExit codes: 0 done, 1 not done, 3 blocked or needing a decision, 124 timed out.")
    .action(async (id: string, options: Common & { timeout?: number }) => wait(await anyContext(), id, options));

  command(flow, "stop <id>", "Cancel its steps, and start no more").action(async (id: string, options: Common) => {
    const flow = await stopFlow(await anyContext(), id);
    print(options, { flow }, () => progressOf(flow));
    if (flow.state === "crashed" || (flow.state === "cancelled" && flow.reason)) process.exitCode = EXIT_CODES.failed;
  });

  command(flow, "resume <id> [decision]", "Go on with it, without redoing finished steps")
    .option("--wait", "wait, and print the result")
    .action(async (id: string, decision: string | undefined, options: Waiting) => {
      const ctx = await openContext();
      await receipt(ctx, await resumeFlow(ctx, id, decision), options);
    });
}
