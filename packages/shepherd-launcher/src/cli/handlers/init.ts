import { createInterface } from "node:readline/promises";
import { ShepherdError } from "@shepherd/base/errors";
import { type Proposal, proposeConfig, writeConfig } from "@shepherd/launcher-init";
import type { Handlers } from "../commands.ts";
import { tableOf } from "../output.ts";
import type { Shell } from "../shell.ts";

function printProposal(shell: Shell, { path, accounts, routes, diff }: Proposal): void {
  const found = tableOf(accounts, {
    agent: ({ kind }) => kind,
    account: ({ folder }) => folder,
    note: ({ setUp }) => (setUp ? "" : "no sign of a login"),
  });
  const routed = tableOf([...Map.groupBy(routes, ({ task }) => task)], {
    task: ([task]) => task,
    "goes to": ([, roles]) => roles[0]?.profiles.join(", "),
    roles: ([, roles]) => roles.map(({ role }) => role).join(", "),
  });
  shell.printText(found, "", routed, "", diff || `${path} has all of this already.`);
}

async function isConfirmed(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl+C and Ctrl+D reject the question, and count as a no.
  const answer = await terminal.question("Write this? [y/N] ").catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export const handlers = (shell: Shell): Handlers => ({
  async init({ json, yes }) {
    if (yes && shell.env.SHEPHERD_LAUNCH_CHILD) {
      throw new ShepherdError("not_user", "Only the user may change their config. Ask them to run this.");
    }
    const proposal = proposeConfig(shell.env);
    const { path, accounts, routes, diff } = proposal;
    if (!json) printProposal(shell, proposal);
    const written = diff !== "" && (yes || (!json && (await isConfirmed())));
    if (written) writeConfig(proposal);
    if (!json && !diff) return;
    shell.print({ json }, { path, accounts, routes, diff, written }, () =>
      written ? `Wrote ${path}.` : "Nothing was written. To write it: shepherd-launch init --yes",
    );
  },
});
