import { createInterface } from "node:readline/promises";
import { ShepherdError } from "@shepherd/base/errors";
import { command } from "@shepherd/launcher-core/cli/arguments";
import { type Common, print, table } from "@shepherd/launcher-core/cli/output";
import type { Command } from "commander";
import { type Proposal, proposeConfig, writeConfig } from "./init.ts";

function inWords({ path, accounts, routes, diff }: Proposal): string {
  const found = accounts.map(({ kind, folder, setUp }) => [kind, folder, setUp ? "" : "no sign of a login"]);
  const tasks = Map.groupBy(routes, ({ task }) => task);
  const routed = [...tasks].map(([task, roles]) => [
    task,
    roles[0]?.profiles.join(", "),
    roles.map(({ role }) => role).join(", "),
  ]);
  return [
    table([["agent", "account", "note"], ...found]),
    table([["task", "goes to", "roles"], ...routed]),
    diff || `${path} has all of this already.`,
  ].join("\n\n");
}

async function isConfirmed(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl+C and Ctrl+D are a no.
  const answer = await terminal.question("Write this? [y/N] ").catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export function addInitCommand(program: Command): void {
  command(program, "init", "Propose a config for the agents and accounts that are installed")
    .option("-y, --yes", "write it without asking")
    .action(async ({ json, yes }: Common & { yes?: boolean }) => {
      if (yes && process.env.SHEPHERD_LAUNCH_CHILD)
        throw new ShepherdError("not_user", "Only the user may change their config. Ask them to run this.");
      const proposal = proposeConfig(process.env);
      const { path, accounts, routes, diff } = proposal;
      if (!json) print({}, null, () => inWords(proposal));
      const written = diff !== "" && (yes || (!json && (await isConfirmed())));
      if (written) writeConfig(proposal);
      if (!json && !diff) return;
      print({ json }, { path, accounts, routes, diff, written }, () =>
        written ? `Wrote ${path}.` : "Nothing was written. To write it: shepherd-launch init --yes",
      );
    });
}
