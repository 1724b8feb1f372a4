// Pi trusts by folder, and a worktree lies outside its repository, so Pi would ask again in each new one.
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { expandTilde } from "@shepherd/base/paths";
import { readIfPresent, realPath } from "@shepherd/system/files";
import { checkoutOf, repositoryOf } from "@shepherd/system/git";

/** The oldest Pi that is supported has no such event, and never asks. */
interface TrustEvents {
  on(event: "project_trust", handler: (event: { cwd: string }) => { trusted: "yes" | "undecided" }): void;
}

/** As in Pi, the nearest folder with a saved answer decides. */
function answerFor(saved: Record<string, unknown>, folder: string): boolean | undefined {
  const answer = saved[folder];
  if (typeof answer === "boolean") return answer;
  return dirname(folder) === folder ? undefined : answerFor(saved, dirname(folder));
}

/** Gives a worktree that has no answer of its own the trust that the user saved for its repository. It saves nothing. */
export function inheritTrust(pi: ExtensionAPI): void {
  (pi as unknown as TrustEvents).on("project_trust", ({ cwd }) => {
    const account = resolve(expandTilde(process.env.PI_CODING_AGENT_DIR || "~/.pi/agent", homedir()));
    const saved = JSON.parse(readIfPresent(join(account, "trust.json"))?.trim() ?? "{}");
    const folder = realPath(cwd);
    const checkout = checkoutOf(folder);
    const original = join(repositoryOf(checkout), relative(checkout, folder));
    return { trusted: answerFor(saved, folder) === undefined && answerFor(saved, original) ? "yes" : "undecided" };
  });
}
