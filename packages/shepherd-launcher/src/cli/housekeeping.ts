import { homedir } from "node:os";
import { resolve } from "node:path";
import { shepherdHome } from "@shepherd/protocol/environment";
import { ShepherdError } from "@shepherd/protocol/errors";
import type { Command } from "commander";
import { listWorktrees, removeWorktree, type WorktreeEntry } from "../actions/worktrees.ts";
import { openContext } from "../context.ts";
import { loadConfig } from "../settings/config.ts";
import { projectAt, setTrust } from "../settings/project.ts";
import { checkedRoles } from "../settings/resolve.ts";
import { isFolder } from "../store/files.ts";
import { command } from "./arguments.ts";
import { type Common, print, table } from "./output.ts";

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
    .action(async (target: string, options: Common & { preserve?: boolean }) => {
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
    const roles = checkedRoles(loadConfig({ env: process.env, cwd: process.cwd() }), process.env);
    const rows = roles.map(({ name, source, settings, error }) => [
      name,
      source,
      error ? "(error)" : settings.description,
    ]);
    const errors = roles.flatMap(({ name, error }) => (error ? [`\n${name}: ${error}`] : []));
    print(options, { roles }, () => [table([["role", "source", "description"], ...rows]), ...errors].join("\n"));
  });

  command(program, "trust [folder]", "Let a project's launcher files run commands and set environments")
    .option("--revoke", "take that back")
    .action(async (folder: string | undefined, options: Common & { revoke?: boolean }) => {
      if (process.env.SHEPHERD_LAUNCH_CHILD && !options.revoke) {
        throw new ShepherdError("not_user", "Only the user may trust a project. Ask them to run this.");
      }
      const path = resolve(folder ?? ".");
      if (!isFolder(path)) throw new ShepherdError("usage", `${path} is not a folder.`);
      const home = shepherdHome();
      const project = projectAt(home, homedir(), path);
      const trusted = !options.revoke;
      await setTrust(home, project, trusted);
      print(
        options,
        { project: project.root, trusted },
        () => `${project.root} is ${trusted ? "now" : "no longer"} trusted.`,
      );
    });
}
