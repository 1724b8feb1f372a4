import { ShepherdError } from "@shepherd/base/errors";
import { type Context, openContext } from "@shepherd/launcher-core/actions/context";
import { readTextFile } from "@shepherd/launcher-core/actions/inputs";
import { type SendOptions, send } from "@shepherd/launcher-core/actions/send";
import { startRun } from "@shepherd/launcher-core/actions/start";
import { stopRun } from "@shepherd/launcher-core/actions/stop";
import { markDelivered, type WaitOptions } from "@shepherd/launcher-core/actions/wait";
import { command, milliseconds, wholeNumber } from "@shepherd/launcher-core/cli/arguments";
import { type Common, EXIT_CODES, print } from "@shepherd/launcher-core/cli/output";
import type { Run } from "@shepherd/launcher-core/records/run";
import { reportOf } from "@shepherd/launcher-core/rules/describe";
import { inWords, pageOf } from "@shepherd/launcher-core/rules/pages";
import type { RunRequest } from "@shepherd/launcher-core/settings/schemas";
import { readResult } from "@shepherd/launcher-core/store/runs";
import { readAnswer } from "@shepherd/launcher-flows/store";
import { summaryOf } from "@shepherd/launcher-flows/view";
import { markFlowsDelivered, waitForRunsAndFlows } from "@shepherd/launcher-flows/wait";
import type { Command } from "commander";

type Waiting = Common & { wait?: boolean };

function withWholeAnswer(run: Run): Run {
  return run.result && !run.output ? { ...run, result: { ...run.result, text: readResult(run) } } : run;
}

/** Results count as delivered only once they are out: a reader that has gone away has not had them. */
async function gather(
  context: Context,
  targets: string[],
  options: Common & WaitOptions,
  single = false,
): Promise<void> {
  const { status, runs, flows } = await waitForRunsAndFlows(context, targets, options);
  const whole = runs.map(withWholeAnswer);
  const answered = flows.map((flow) => ({ ...flow, answer: readAnswer(flow) }));
  const reports = () => [
    ...runs.map((run) => reportOf(run, inWords(run.name, pageOf(readResult(run))))),
    ...answered.map((flow) => summaryOf(flow, flow.answer)),
  ];
  print(
    options,
    single ? { status, run: whole[0] } : { status, runs: whole, flows: answered },
    () => reports().join("\n\n") || "Nothing to wait for.",
  );
  process.exitCode = EXIT_CODES[status];
  process.stdout.write("", (error) => {
    if (error) return;
    markDelivered(context, runs);
    markFlowsDelivered(context, flows);
  });
}

function receipt({ name, task, worktree, warnings, folder }: Run, verb: string): string {
  const next =
    task === null
      ? `Give it work with \`shepherd-launch send ${name} TEXT\`.`
      : `Get its result with \`shepherd-launch wait ${name}\`.`;
  return [
    `${verb} ${name}${worktree ? ` on the branch ${worktree.branch}` : ""}. ${next}`,
    ...warnings,
    `Its files: ${folder}`,
  ].join("\n");
}

function withTaskOptions(base: Command): Command {
  return base
    .option("--file <path>", "read the text from a file, or with - from standard input")
    .option("--check <command>", "run this in its checkout when it finishes")
    .option("--retries <count>", "send a failed check back this many times (default: 0)", wholeNumber)
    .option("--timeout <duration>", "stop it after this long, such as 30m")
    .option("--output <file>", "write its answer there, and print only the path")
    .option("--keep", "leave its pane open afterwards")
    .option("--no-keep", "close it, even if its role says to keep it")
    .option("--wait", "wait, and print the result");
}

export function addDelegatingCommands(program: Command): void {
  const run = command(program, "run [task]", "Start an agent on a task; with no task, one for you to drive")
    .option("--name <name>", "what to call it (default: its role or kind)")
    .option("--kind <kind>", "claude, codex, gemini, opencode or pi (default: your own)")
    .option("--role <role>", "a role from `shepherd-launch roles`")
    .option("--model <model>", "a model, or task:NAME for one of the config's lists")
    .option("--profiles <names>", "profiles or pools to try, in order")
    .option("--thinking <level>", "a level that the agent has, such as low, medium or high")
    .option("--tools <names>", "the only tools that it gets")
    .option("--deny-tools <names>", "tools that it does not get")
    .option("--read-only", "keep it from changing files, and name any that change")
    .option("--skills <names>", "skills to follow, by name or path")
    .option("--cwd <folder>", "where it starts (default: here)")
    .option("--fork", "start from a copy of your own conversation")
    .option("--worktree <branch>", "work in a git worktree of that branch")
    .option("--base <commit>", "where a new branch starts (default: HEAD)")
    .option("--label <text>", "the title of its pane")
    .option("--watchdog", "have a Pi child's changes reviewed");
  withTaskOptions(run).action(async (task: string | undefined, { json, wait, ...request }: Waiting & RunRequest) => {
    const context = await openContext();
    const run = await startRun(context, { ...request, task });
    if (wait) await gather(context, [run.id], { json }, true);
    else print({ json }, { run }, () => receipt(run, "Started"));
  });

  const sending = command(
    program,
    "send <name> [text]",
    "Give a child its next task, ask `parent` for help, or tell a peer",
  );
  withTaskOptions(sending.option("--steer", "send it even in the middle of a turn")).action(
    async (
      target: string,
      text: string | undefined,
      { json, wait, file, ...options }: Waiting & SendOptions & { file?: string },
    ) => {
      if ((text === undefined) === (file === undefined))
        throw new ShepherdError("usage", "Give either the text or --file.");
      // A child may run this without approval, so it must not read a file that the child may not.
      if (target === "parent" && file !== undefined)
        throw new ShepherdError(
          "usage",
          "`send parent` takes no --file. Give the question as text, and name the file in it.",
        );
      const context = await openContext();
      const sent = await send(context, target, text ?? readTextFile(context.cwd, file ?? "-"), options);
      const { run, to, delivered } = sent;
      if (run && to !== "parent" && wait) return gather(context, [run.id], { json }, true);
      print({ json }, sent, () => {
        if (to === "parent") return "Your parent has been asked. End your turn: its answer will be your next message.";
        if (run) return receipt(run, "Sent to");
        return delivered
          ? `Delivered to ${to}.`
          : `Sent to ${to}, but its log does not show it yet. Look before you send again.`;
      });
    },
  );

  command(program, "wait [names...]", "Wait for results; by default, for all that you have not had")
    .option("--any", "return with the first")
    .option("--timeout <duration>", "give up after this long; the children go on", milliseconds)
    .option("--finished", "keep waiting while a child is blocked or stalled")
    .addHelpText("after", "\nExit codes: 0 done, 1 failed, 3 blocked, 124 timed out.")
    .action(async (names: string[], { timeout, ...options }: Common & WaitOptions & { timeout?: number }) =>
      gather(await openContext(), names, { ...options, timeoutMs: timeout }),
    );

  command(program, "stop <name>", "Cancel a child, and its own children, and close its pane")
    .option("--turn", "only interrupt it, and leave it in its pane")
    .option("--drain", "let it finish its task, then close it")
    .action(async (name: string, options: Common & { turn?: boolean; drain?: boolean }) => {
      const run = await stopRun(await openContext(), name, options);
      print(options, { run }, () =>
        options.drain && run.pane === "open" ? `${run.name} will close after its task.` : reportOf(run, ""),
      );
      if (!options.drain && run.cancel && run.cancel.state !== "confirmed") process.exitCode = EXIT_CODES.failed;
    });
}
