import { setImmediate as nextTick } from "node:timers/promises";
import { refOf } from "@shepherd/archive/present/refs";
import { pathContains } from "@shepherd/archive/store/edited-paths";
import { memoized } from "@shepherd/base/memoized";
import type { ChangedFile, CheckedRequest, ResponseOf } from "@shepherd/protocol";
import { Attribution } from "../../agents/activity/attribution.ts";
import { byPath, clashesAmong, type Edit, withoutCopies } from "../../agents/activity/edits.ts";
import { SubagentReader } from "../../agents/activity/subagent-reader.ts";
import { idOf } from "../../agents/state.ts";
import { safePath, shortText, summaryView } from "../../agents/view.ts";
import type { ResolvedScope } from "../../panes/location.ts";
import { type ApiContext, inOneRead } from "../context.ts";
import { resolveTargetOrId } from "../conversations.ts";
import { awaitHistory } from "../history.ts";
import { resolveScope } from "../scopes.ts";

/** A list of all history lets other requests in after this many files. */
const FILES_AT_ONCE = 200;

type Request = CheckedRequest<"files">;

/** The agents of a scope that have ended since a time, and then the live ones, the oldest first. */
export function agentsIn({ directory, store }: ApiContext, scope: ResolvedScope, since: number): string[] {
  const live = directory.tracked(scope).sort((one, other) => one.record.firstSeenAt - other.record.firstSeenAt);
  return [...new Set([...store.agents.endedIds(scope, since), ...live.map(idOf)])];
}

/** Makes the function that sums up the edits of one file. */
export function fileSummariser(
  context: ApiContext,
  attribution: Attribution,
  brief: boolean,
): (edits: Edit[]) => ChangedFile[] {
  const { archive, directory, activity, store } = context;
  const liveEdits = byPath(activity.conflicts.liveIds.flatMap((id) => attribution.editsBy(id, 0)));
  const hasConflict = memoized((path: string) => clashesAmong(liveEdits.get(path) ?? []).length > 0);
  const agentOf = memoized((id: string) => {
    const summary = directory.live(id)?.record.summary ?? store.agents.summary(id);
    return summary && summaryView(summary);
  });
  const nameOf = memoized((id: string) => {
    const agent = directory.live(id)?.record.summary ?? store.agents.naming(id);
    return agent && (shortText(agent.name) ?? agent.paneId);
  });
  return (all) => {
    const edits = withoutCopies(all).toSorted((one, other) => other.at - one.at || other.after - one.after);
    const latest = edits[0];
    if (!latest) return [];
    const conversationIds = new Set<string>();
    const agentIds = new Set<string>();
    let added = 0;
    let removed = 0;
    for (const edit of edits) {
      added += edit.added;
      removed += edit.removed;
      conversationIds.add(edit.conversationId);
      if (edit.agentId !== undefined) agentIds.add(edit.agentId);
    }
    return [
      {
        path: safePath(latest.path),
        added,
        removed,
        at: new Date(latest.at).toISOString(),
        ref: refOf(latest.conversationId, archive.work.reportOf(latest)),
        conversationIds: [...conversationIds],
        agents: brief ? [] : [...agentIds].map(agentOf).filter((agent) => agent !== null),
        agentNames: brief ? [...agentIds].map(nameOf).filter((name) => name !== undefined) : undefined,
        conflict: hasConflict(latest.path),
      },
    ];
  };
}

/** The edits of each file, with the file that was changed last first. */
export function byFile(edits: Edit[]): Edit[][] {
  const groups = [...byPath(edits).values()];
  const dated = groups.map((group) => ({ group, at: group.reduce((latest, { at }) => Math.max(latest, at), 0) }));
  return dated.sort((one, other) => other.at - one.at).map(({ group }) => group);
}

/** What a request is about: the live agents to catch up with, and then where its edits are. None means anywhere. */
interface Subject {
  liveIds: string[];
  edits?(attribution: Attribution): Edit[];
  indexing: boolean;
}

/** The conversations that an agent has left are not followed, and an earlier release may have been the last to read them. */
async function readLeft({ archive, store }: ApiContext, agentId: string): Promise<void> {
  for (const { location } of store.spans.ofAgent(agentId).filter(({ leftAt }) => leftAt !== null)) {
    await archive.catchUp(location);
    await new SubagentReader(archive).catchUp(archive.view(location));
  }
}

async function subjectOf(context: ApiContext, request: Request, since: number, signal: AbortSignal): Promise<Subject> {
  const { target, history, wait } = request;
  if (target !== undefined) {
    const { record, log, indexing } = await resolveTargetOrId(context, { ...request, target }, signal);
    const id = record?.summary.id;
    if (id && wait) await readLeft(context, id);
    if (id) return { liveIds: [id], edits: (by) => by.editsBy(id, since), indexing };
    if (log && wait) await new SubagentReader(context.archive).catchUp(log);
    return { liveIds: [], edits: (by) => (log ? by.editsIn(log.id, since) : []), indexing };
  }
  if (history)
    return { liveIds: [], indexing: await awaitHistory(context, { ...request, shortlistOnly: true }, signal) };
  const scope = await resolveScope(context, request.scope);
  return {
    liveIds: context.directory.tracked(scope).map(idOf),
    edits: (by) => agentsIn(context, scope, since).flatMap((id) => by.editsBy(id, since)),
    indexing: false,
  };
}

export async function files(context: ApiContext, request: Request, signal: AbortSignal): Promise<ResponseOf<"files">> {
  const { path = "", limit = Number.POSITIVE_INFINITY } = request;
  const since = request.since === undefined ? 0 : Date.parse(request.since);
  const { liveIds, edits, indexing } = await subjectOf(context, request, since, signal);
  const isCurrent = await context.activity.catchUp(liveIds, request);

  const attribution = new Attribution(context);
  const { summarise, found } = inOneRead(context, () => ({
    summarise: fileSummariser(context, attribution, request.brief),
    found: edits
      ? byFile(edits(attribution).filter((edit) => pathContains(edit.path, path)))
      : context.archive.editedPaths.find(since, path, limit + 1),
  }));
  const summariseFile = (file: string | Edit[]) =>
    summarise(typeof file === "string" ? attribution.editsOf(file, since) : file);
  const wanted = found.slice(0, limit);
  const changed: ChangedFile[] = [];
  for (let from = 0; from < wanted.length; from += FILES_AT_ONCE) {
    if (from > 0) await nextTick(undefined, { signal });
    changed.push(...inOneRead(context, () => wanted.slice(from, from + FILES_AT_ONCE).flatMap(summariseFile)));
  }
  // A copy that a fork dated afresh may have moved its file up.
  changed.sort((one, other) => Date.parse(other.at) - Date.parse(one.at));
  return { files: changed, more: found.length > limit, indexing: indexing || !isCurrent };
}
