// Worktrees, with real git.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import type { HerdrWorktree } from "@shepherd/herdr";
import { closeWorkspace, createPane, focusPane } from "../layout.ts";
import type { Workspace } from "../model.ts";
import { openedInfo, workspaceInfo } from "../records.ts";
import { refuse } from "../refusal.ts";
import type { Session } from "../session.ts";
import { type Methods, method, optionalFlag, optionalText, text } from "./method.ts";

type Maybe<T> = { [K in keyof T]?: T[K] | undefined };

const source = { workspace_id: optionalText, cwd: optionalText };
const checkout = { branch: optionalText, path: optionalText, label: optionalText, focus: optionalFlag };

function git({ settings }: Session, cwd: string, failure: string, ...args: string[]): string {
  const env = { PATH: process.env.PATH, ...settings.env };
  try {
    return execFileSync("git", ["-C", cwd, ...args], { env, encoding: "utf8", stdio: "pipe" }).trim();
  } catch (error) {
    return refuse(failure, String((error as { stderr?: string }).stderr ?? error).trim());
  }
}

const canonical = (path: string) => (existsSync(path) ? realpathSync(path) : path);
const folderOf = (workspace: Workspace) =>
  workspace.worktree?.checkout_path ?? canonical(workspace.tabs[0]?.panes[0]?.terminal.facts().cwd ?? "");
const openAt = (session: Session, path: string) => session.workspaces.find((it) => folderOf(it) === path);

function listWorktrees(session: Session, cwd: string): HerdrWorktree[] {
  const entries = git(session, cwd, "not_git_worktree", "worktree", "list", "--porcelain").split("\n\n");
  return entries.map((entry, index) => {
    const path = /^worktree (.*)/m.exec(entry)?.[1] ?? "";
    return {
      path,
      label: basename(path),
      branch: /^branch refs\/heads\/(.*)/m.exec(entry)?.[1],
      is_bare: /^bare/m.test(entry),
      is_detached: /^detached/m.test(entry),
      is_prunable: /^prunable/m.test(entry),
      is_linked_worktree: index > 0,
      open_workspace_id: openAt(session, path)?.id,
    };
  });
}

function findRepository(session: Session, params: Maybe<{ workspace_id: string; cwd: string; path: string }>) {
  if (params.workspace_id && params.cwd) refuse("invalid_request", "give workspace_id or cwd, not both");
  if (![params.cwd, params.path].every((path) => !path || isAbsolute(path))) refuse("invalid_request", "relative path");
  const cwd = params.cwd ?? folderOf(session.workspace(params.workspace_id));
  const top = git(session, cwd, "not_git_worktree", "rev-parse", "--show-toplevel");
  const root = listWorktrees(session, cwd)[0]?.path ?? top;
  return { top, info: { repo_key: join(root, ".git"), repo_name: basename(root), repo_root: root } };
}

type Repository = ReturnType<typeof findRepository>;

function mainCheckout(repository: Repository): Repository {
  if (repository.top !== repository.info.repo_root) refuse("linked_worktree_source", "the source is a linked worktree");
  return repository;
}

/** The main checkout gets a workspace too, as the parent of the group. */
function open(
  session: Session,
  { top, info }: Repository,
  path: string,
  options: Maybe<{ label: string; focus: boolean }>,
) {
  const rootPaneAt = (folder: string, label?: string) => {
    const pane = openAt(session, folder)?.tabs[0]?.panes[0] ?? createPane(session, {}, { cwd: folder, label });
    const { workspace } = pane.tab;
    workspace.worktree = { ...info, checkout_path: folder, is_linked_worktree: folder !== top };
    session.events.emit("workspace.updated", { workspace: workspaceInfo(session, workspace) });
    return pane;
  };
  rootPaneAt(top);
  const root = rootPaneAt(path, options.label);
  if (options.focus) focusPane(session, root);
  return { ...openedInfo(session, root), worktree: listWorktrees(session, top).find((it) => it.path === path) };
}

export const worktreeMethods: Methods = {
  "worktree.list": method(source, (params, { session }) => {
    const { top, info } = findRepository(session, params);
    const parent = { source_checkout_path: info.repo_root, source_workspace_id: openAt(session, info.repo_root)?.id };
    return { type: "worktree_list", source: { ...info, ...parent }, worktrees: listWorktrees(session, top) };
  }),
  "worktree.create": method({ ...source, ...checkout, base: optionalText }, (params, { session }) => {
    const repository = mainCheckout(findRepository(session, params));
    const run = (...args: string[]) => git(session, repository.top, "worktree_create_failed", ...args);
    const branch = params.branch ?? `worktree/${randomBytes(3).toString("hex")}`;
    const slug =
      branch
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join("-") ?? "worktree";
    const path = params.path ?? join(session.settings.home, ".herdr", "worktrees", repository.info.repo_name, slug);
    const exists = run("for-each-ref", `refs/heads/${branch}`) !== "";
    run("worktree", "add", ...(exists ? [path, branch] : ["-b", branch, path, params.base ?? "HEAD"]));
    const opened = open(session, repository, canonical(path), params);
    session.events.emit("worktree.created", { workspace: opened.workspace, worktree: opened.worktree });
    return { type: "worktree_created", ...opened };
  }),
  "worktree.open": method({ ...source, ...checkout }, (params, { session }) => {
    if (!params.path === !params.branch) refuse("invalid_request", "give exactly one of path and branch");
    const repository = mainCheckout(findRepository(session, params));
    const found = listWorktrees(session, repository.top).find(({ path, branch }) =>
      params.path ? path === canonical(params.path) : branch === params.branch,
    );
    if (!found || found.is_prunable) return refuse("worktree_not_found", "worktree not found");
    const already_open = found.open_workspace_id !== undefined;
    const opened = open(session, repository, found.path, params);
    session.events.emit("worktree.opened", { workspace: opened.workspace, worktree: opened.worktree, already_open });
    return { type: "worktree_opened", ...opened, already_open };
  }),
  "worktree.remove": method({ workspace_id: text, force: optionalFlag }, (params, { session }) => {
    const workspace = session.workspace(params.workspace_id);
    if (!workspace.worktree?.is_linked_worktree) return refuse("not_linked_worktree", "not a linked worktree");
    const { checkout_path: path, repo_root } = workspace.worktree;
    const forced = params.force ?? false;
    if (!forced && git(session, path, "worktree_remove_failed", "status", "--porcelain")) {
      refuse("dirty_worktree_requires_force", "the worktree has changes");
    }
    const worktree = listWorktrees(session, repo_root).find((it) => it.path === path);
    git(session, repo_root, "worktree_remove_failed", "worktree", "remove", ...(forced ? ["--force"] : []), path);
    closeWorkspace(session, workspace);
    session.events.emit("worktree.removed", { workspace_id: workspace.id, worktree, forced });
    return { type: "worktree_removed", workspace_id: workspace.id, path, forced };
  }),
};
