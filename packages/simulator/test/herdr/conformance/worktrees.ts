import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

export function worktreeConformance(subject) {
  test("a worktree opens as a workspace, and its removal keeps the branch", async () => {
    const { home, env, call, code } = await subject();
    const repo = join(home, "shop");
    const git = (...args) => execFileSync("git", args, { env, encoding: "utf8", stdio: "pipe" });
    expect(await code("worktree.create", { cwd: home, branch: "a" })).toBe("not_git_worktree");
    git("init", "-b", "main", repo);
    git(
      "-C",
      repo,
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.com",
      "commit",
      "--allow-empty",
      "-m",
      "first",
    );
    await call("workspace.create", { cwd: repo });

    const path = join(home, ".herdr/worktrees/shop/fix-cart");
    expect(await call("worktree.create", { workspace_id: "w2", branch: "Fix/cart" })).toMatchObject({
      workspace: { workspace_id: "w3", worktree: { repo_root: repo, checkout_path: path, is_linked_worktree: true } },
      root_pane: { pane_id: "w3:p1", cwd: path },
      worktree: { path, branch: "Fix/cart", open_workspace_id: "w3" },
    });
    expect((await call("worktree.list", { cwd: repo })).worktrees.map((it) => it.branch)).toEqual(["main", "Fix/cart"]);
    expect(await call("worktree.open", { cwd: repo, branch: "Fix/cart" })).toMatchObject({ already_open: true });

    writeFileSync(join(path, "draft"), "");
    expect([
      await code("worktree.open", { cwd: repo, branch: "nope" }),
      await code("worktree.create", { cwd: repo, branch: "Fix/cart" }),
      await code("worktree.create", { workspace_id: "w3", branch: "b" }),
      await code("pane.close", { pane_id: "w2:p1" }),
      await code("worktree.remove", { workspace_id: "w2" }),
      await code("worktree.remove", { workspace_id: "w3" }),
      await code("worktree.remove", { workspace_id: "w3", force: true }),
      await code("workspace.get", { workspace_id: "w3" }),
    ]).toEqual([
      "worktree_not_found",
      "worktree_create_failed",
      "linked_worktree_source",
      "confirmation_required",
      "not_linked_worktree",
      "dirty_worktree_requires_force",
      "ok",
      "workspace_not_found",
    ]);
    expect(existsSync(path)).toBe(false);
    expect(git("-C", repo, "branch")).toContain("Fix/cart");
  });
}
