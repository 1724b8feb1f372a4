// `run --resume`: a child that goes on with a conversation from history.
import { homeVariablesOf } from "@shepherd/agents/caller";
import { ShepherdError } from "@shepherd/base/errors";
import type { Run } from "../records/run.ts";
import type { Resumed } from "../records/spec.ts";
import { usageError } from "../rules/errors.ts";
import { isLive } from "../rules/groups.ts";
import { findKind } from "../settings/kinds.ts";
import type { RunRequest } from "../settings/schemas.ts";
import { readSpec } from "../store/specs.ts";
import type { Context } from "./context.ts";

const inUse = (holder: string, advice: string) =>
  new ShepherdError(
    "conversation_in_use",
    `${holder} has that conversation open, and two agents would mix its log. ${advice}`,
  );

/** The conversation that a request resumes, with its folder and account. */
export async function findResumed(
  { daemon, env: caller }: Context,
  id: string,
  request: Pick<RunRequest, "fork" | "worktree" | "kind" | "cwd">,
): Promise<Resumed & { cwd: string }> {
  if (request.fork) throw usageError("Give --resume or --fork, not both.");
  if (request.worktree) throw usageError("A conversation resumes in its own folder. Drop --worktree.");
  const { conversation: named } = await daemon.call("history/read", { id, limit: 1, env: homeVariablesOf(caller) });
  if (named.relation === "subagent") {
    const advice = named.parentId ? `Resume its parent, ${named.parentId}.` : "Its parent's log is not there.";
    throw new ShepherdError("cannot_resume", `${named.id} is a subagent's conversation. ${advice}`);
  }
  const { conversation, env, ...found } = await daemon.call("history/resume", { id: named.id });
  const { agent: kind, agentLabel, agentId, sessionId, source } = conversation;
  if (!findKind(kind) || !sessionId || !source) {
    const advice = `\`shepherd history resume ${named.id}\` prints the line that does.`;
    throw new ShepherdError("cannot_resume", `The launcher cannot start ${agentLabel}. ${advice}`);
  }
  if (request.kind && request.kind !== kind) throw usageError(`That is a ${kind} conversation. Drop --kind.`);
  if (agentId)
    throw inUse(`The agent in pane ${(await daemon.agent(agentId)).paneId}`, "Prompt it there, or close it.");
  const cwd = request.cwd ?? found.cwd;
  if (cwd === null) throw usageError("Its log does not name its folder. Give that with --cwd.");
  return { conversation: { kind, sessionId, log: source }, env, cwd };
}

/** The daemon does not know yet of a child that is still starting. */
export function assertNotResumed(group: Run[], log: string): void {
  const rival = group.find((run) => isLive(run) && readSpec(run).resume?.log === log);
  if (rival) throw inUse(rival.name, `Give it the task with \`shepherd-launch send ${rival.name}\`.`);
}
