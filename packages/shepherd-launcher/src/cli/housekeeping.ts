import { relative, resolve } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import { openContext } from "@shepherd/launcher-core/actions/context";
import { listWorktrees, removeWorktree, type WorktreeEntry } from "@shepherd/launcher-core/actions/worktrees";
import { command } from "@shepherd/launcher-core/cli/arguments";
import { type Common, print, table } from "@shepherd/launcher-core/cli/output";
import { loadConfig } from "@shepherd/launcher-core/settings/config";
import { checkedRoles } from "@shepherd/launcher-core/settings/resolve";
import { setTrust } from "@shepherd/launcher-core/settings/trust";
import type { RemovalOptions } from "@shepherd/launcher-core/worktrees/blockers";
import type { Command } from "commander";

function worktreeTable(worktrees: WorktreeEntry[]): string {
  if (worktrees.length === 0) return "No worktrees. `shepherd-launch run --worktree BRANCH` makes one.";
  const rows = worktrees.map(({ branch, runs, commits, changedFiles, path }) => {
    return [branch, runs.join(", "), String(commits?.length ?? "?"), String(changedFiles?.length ?? "?"), path];
  });
  const blockers = worktrees.flatMap(({ branch, blockers }) => blockers.map(({ text }) => `${branch}: ${text}`));
  const inventory = table([["branch", "runs", "commits", "files", "path"], ...rows]);
  return blockers.length > 0 ? `${inventory}\n\nIn the way of removal:\n${blockers.join("\n")}` : inventory;
}

function addWorktreeCommands(program: Command): void {
  const worktree = program.command("worktree").description("List or remove the worktrees that runs have made");
  command(worktree, "list", "Each worktree, and what is in the way of removing it").action(async (options: Common) => {
    const worktrees = await listWorktrees(await openContext());
    print(options, { worktrees }, () => worktreeTable(worktrees));
  });
  command(worktree, "remove <target>", "Remove one, by branch, run or path. Its branch stays")
    .option("--preserve", "first commit unsaved work to its branch")
    .option("--discard-ignored", "delete its ignored files too, such as .env")
    .action(async (target: string, options: Common & RemovalOptions) => {
      const removed = await removeWorktree(await openContext(), target, options);
      const { path, branch, preserved, ignored } = removed;
      print(options, { removed }, () =>
        [
          `Removed ${path}. The branch ${branch} stays.`,
          ...(preserved ? [`Unsaved work is in the commit ${preserved.slice(0, 12)}.`] : []),
          ...(ignored.length > 0 ? [`Ignored files went with it: ${ignored.join(", ")}`] : []),
        ].join("\n"),
      );
    });
}

export function addHousekeepingCommands(program: Command): void {
  addWorktreeCommands(program);

  command(program, "roles", "Each role, its source and any error in it").action((options: Common) => {
    const config = loadConfig({ env: process.env, cwd: process.cwd() });
    const [roles, { warnings }] = [checkedRoles(config, process.env), config];
    const rows = roles.map(({ name, source, settings, error }) => [
      name,
      source,
      error ? "(error)" : settings.description,
    ]);
    const errors = roles.flatMap(({ name, error }) => (error ? [`\n${name}: ${error}`] : []));
    print(options, { roles, warnings }, () =>
      [table([["role", "source", "description"], ...rows]), ...errors, ...warnings].join("\n"),
    );
  });

  command(program, "trust [path]", "Approve a project's config, roles, flows and skills as they are now, or one file")
    .option("--revoke", "work without the project's files")
    .action(async (path: string | undefined, options: Common & { revoke?: boolean }) => {
      if (process.env.SHEPHERD_LAUNCH_CHILD && !options.revoke) {
        throw new ShepherdError("not_user", "Only the user may trust a project. Ask them to run this.");
      }
      const result = await setTrust(resolve(path ?? "."), !options.revoke);
      const { project, trusted, files } = result;
      const approved = files.map((file) => `Approved ${relative(project, file)}`);
      print(options, result, () => [`${project} is ${trusted ? "now" : "no longer"} trusted.`, ...approved].join("\n"));
    });
}
