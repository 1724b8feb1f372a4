import { ShepherdError } from "@shepherd/base/errors";
import {
  type Context,
  describeRun,
  openContext,
  type Run,
  readResult,
  send,
  startRun,
  stopRun,
  type WaitOptions,
} from "@shepherd/launcher-core";
import { waitForResults } from "../../flows.ts";
import { formatPage, pageOf } from "../../pages.ts";
import type { Handlers } from "../commands.ts";
import { EXIT_CODES } from "../output.ts";
import type { Shell } from "../shell.ts";
import { taskText } from "../task-text.ts";

function withWholeAnswer(run: Run): Run {
  return run.result && !run.output ? { ...run, result: { ...run.result, text: readResult(run) } } : run;
}

/** Waits, prints the results and returns the exit code. With `asOne`, the JSON has a `run` in place of the lists. */
async function printResults(
  shell: Shell,
  context: Context,
  targets: string[],
  options: WaitOptions & { json?: boolean },
  asOne = false,
) {
  const { status, runs, flows, markDelivered } = await waitForResults(context, targets, options);
  const whole = runs.map(withWholeAnswer);
  const value = asOne
    ? { status, run: whole[0] }
    : { status, runs: whole, flows: flows.map(({ flow, answer }) => ({ ...flow, answer })) };
  shell.print(options, value, () => {
    const reports = runs.map((run) => describeRun(run, formatPage(run.name, pageOf(readResult(run)))));
    return [...reports, ...flows.map(({ summary }) => summary)].join("\n\n") || "Nothing to wait for.";
  });
  shell.afterPrinting(markDelivered);
  return EXIT_CODES[status];
}

function receipt({ name, task, worktree, warnings, folder }: Run, verb: string): string[] {
  const next =
    task === null
      ? `Give it work with \`shepherd-launch send ${name} TEXT\`.`
      : `Get its result with \`shepherd-launch wait ${name}\`.`;
  return [
    `${verb} ${name}${worktree ? ` on the branch ${worktree.branch}` : ""}. ${next}`,
    ...warnings,
    `Its files: ${folder}`,
  ];
}

export const handlers = (shell: Shell): Handlers => ({
  async run({ json, wait, file, ...request }, [typed]) {
    const context = await openContext(shell);
    const run = await startRun(context, { ...request, task: taskText(shell, typed, file) });
    if (wait) return printResults(shell, context, [run.id], { json }, true);
    return shell.print({ json }, { run }, () => receipt(run, "Started"));
  },

  async send({ json, wait, file, ...options }, [target = "", text]) {
    if ((text === undefined) === (file === undefined))
      throw new ShepherdError("usage", "Give either the text or --file.");
    // A child may run this without approval, so it must not read a file that the child may not.
    if (target === "parent" && file !== undefined) {
      throw new ShepherdError(
        "usage",
        "`send parent` takes no --file. Give the question as text, and name the file in it.",
      );
    }
    const context = await openContext(shell);
    const sent = await send(context, target, taskText(shell, text, file) ?? "", options);
    const { run, to, delivered } = sent;
    if (run && to !== "parent" && wait) return printResults(shell, context, [run.id], { json }, true);
    return shell.print({ json }, sent, () => {
      if (to === "parent") return "Your parent has been asked. End your turn: its answer will be your next message.";
      if (run) return receipt(run, "Sent to");
      return delivered
        ? `Delivered to ${to}.`
        : `Sent to ${to}, but its log does not show it yet. Look before you send again.`;
    });
  },

  wait: async ({ timeout, ...options }, names) =>
    printResults(shell, await openContext(shell), names, { ...options, timeoutMs: timeout }),

  async stop(flags, [name = ""]) {
    const run = await stopRun(await openContext(shell), name, flags);
    shell.print(flags, { run }, () =>
      flags.drain && run.pane === "open" ? `${run.name} will close after its task.` : describeRun(run, ""),
    );
    const isUnconfirmed = !flags.drain && run.cancel && run.cancel.state !== "confirmed";
    return isUnconfirmed ? EXIT_CODES.failed : EXIT_CODES.done;
  },
});
