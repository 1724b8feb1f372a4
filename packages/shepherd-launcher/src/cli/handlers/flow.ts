import { clip, oneLine } from "@shepherd/base/text";
import { type Context, formatUsage, openContext } from "@shepherd/launcher-core";
import { Config, LAUNCHABLE } from "@shepherd/launcher-core/settings";
import {
  type Flow,
  findFlow,
  flowExists,
  isOpen,
  listFlows,
  listRecipes,
  placedStepsOf,
  prepareFlow,
  progressOf,
  readAnswer,
  resumeFlow,
  startFlow,
  statusOf,
  stopFlow,
  summaryOf,
  titleOf,
  waitForRunsAndFlows,
} from "@shepherd/launcher-flows";
import type { Handlers } from "../commands.ts";
import { EXIT_CODES, tableOf } from "../output.ts";
import type { Shell } from "../shell.ts";
import { taskText } from "../task-text.ts";

export { flowExists };

type Json = { json?: boolean | undefined };

const LISTED_FLOWS = 20;

/** For the commands that need no pane. Outside Herdr, the caller is taken for a main that has no children. */
function openContextAnywhere(shell: Shell): Promise<Context> {
  if (shell.env.HERDR_PANE_ID) return openContext(shell);
  // Plans are then made for the kind that supports every setting, whether or not it is installed.
  const kind = LAUNCHABLE.find(({ loadsExtension }) => loadsExtension)?.kind ?? null;
  const pane = { paneId: "", terminalId: "", workspaceId: "", shellPid: null };
  const self = { key: "nobody", group: "nobody", name: "nobody", kind, depth: 0, socketPath: "", pane };
  return openContext({ env: shell.env, cwd: shell.cwd, self });
}

/** Returns a function that prints each step whose status has changed. It uses stderr, since stdout is for the result. */
function progressPrinter(shell: Shell): (flows: Flow[]) => void {
  const printed = new Map<string, string>();
  return (flows) => {
    for (const step of flows.flatMap(({ steps }) => steps)) {
      const line = `${oneLine(step.phase)}: ${titleOf(step)}: ${statusOf(step)}`;
      if (printed.get(step.name) !== line) shell.stderr.write(`${line}\n`);
      printed.set(step.name, line);
    }
  };
}

async function printResult(
  shell: Shell,
  context: Context,
  { id }: Flow,
  { json, timeout }: Json & { timeout?: number },
) {
  const onChange = !json && shell.stderr.isTTY ? progressPrinter(shell) : undefined;
  const { status, flows, markDelivered } = await waitForRunsAndFlows(context, [id], { timeoutMs: timeout, onChange });
  for (const { flow, answer, summary } of flows) shell.print({ json }, { status, flow, answer }, () => summary);
  shell.afterPrinting(markDelivered);
  return EXIT_CODES[status];
}

function printStart(shell: Shell, context: Context, flow: Flow, { json, wait }: Json & { wait?: boolean | undefined }) {
  if (wait) return printResult(shell, context, flow, { json });
  return shell.print({ json }, { flow }, () => [
    progressOf(flow),
    `Get its result with \`shepherd-launch flow wait ${flow.id}\`.`,
  ]);
}

async function list(shell: Shell, flags: Json): Promise<void> {
  const context = await openContextAnywhere(shell);
  const config = new Config(context);
  const recipes = listRecipes(config);
  const flows = listFlows(context).filter((flow, at, all) => isOpen(flow) || at >= all.length - LISTED_FLOWS);
  shell.print(flags, { recipes, flows, warnings: config.warnings }, () => {
    const runnable = tableOf(recipes, {
      flow: ({ name }) => name,
      source: ({ source }) => source,
      description: ({ description, error }) => (error ? "(error)" : description),
    });
    const latest = tableOf(flows, {
      id: ({ id }) => id,
      flow: ({ name }) => name,
      state: ({ state }) => state,
      spent: ({ usage }) => formatUsage(usage),
      folder: ({ cwd }) => cwd,
    });
    const notes = [...recipes.flatMap(({ error }) => error ?? []), ...config.warnings];
    return [runnable, ...notes.map((note) => `\n${note}`), ...(flows.length > 0 ? ["", latest] : [])];
  });
}

const run =
  (shell: Shell): NonNullable<Handlers["flow"]> =>
  async ({ json, wait, file, ...request }, [name, given]) => {
    if (name === undefined) return list(shell, { json });
    const context = await openContext(shell);
    const task = taskText(shell, given, file);
    return printStart(shell, context, await startFlow(context, { ...request, flow: name, task }), { json, wait });
  };

export const handlers = (shell: Shell): Handlers => ({
  flow: run(shell),
  "flow run": run(shell),
  "flow list": (flags) => list(shell, flags),

  async "flow check"(flags, [flow = ""]) {
    const { recipe, spec, warnings } = await prepareFlow(
      await openContextAnywhere(shell),
      { flow },
      "flow-check",
      true,
    );
    shell.print(flags, { recipe, definition: spec.definition, warnings }, () => [
      `${recipe.path} is sound.`,
      tableOf(placedStepsOf(spec.definition), {
        phase: ({ phase }) => phase,
        step: ({ step }) => step.label ?? step.as,
        role: ({ step }) => step.role,
        task: ({ template }) => clip(oneLine(template), 60),
      }),
      ...warnings,
    ]);
  },

  async "flow show"(flags, [id = ""]) {
    const flow = findFlow(await openContextAnywhere(shell), id);
    const answer = readAnswer(flow);
    shell.print(flags, { flow, answer }, () => summaryOf(flow, answer));
  },

  async "flow wait"(flags, [id = ""]) {
    const context = await openContextAnywhere(shell);
    return printResult(shell, context, findFlow(context, id), flags);
  },

  async "flow stop"(flags, [id = ""]) {
    const flow = await stopFlow(await openContextAnywhere(shell), id);
    shell.print(flags, { flow }, () => progressOf(flow));
    const isUnconfirmed = flow.state === "crashed" || (flow.state === "cancelled" && flow.reason);
    return isUnconfirmed ? EXIT_CODES.failed : EXIT_CODES.done;
  },

  async "flow resume"(flags, [id = "", decision]) {
    const context = await openContext(shell);
    return printStart(shell, context, await resumeFlow(context, id, decision), flags);
  },
});
