// Which agent, live or ended, a request's target names.
import { parseRef } from "@shepherd/archive/present/refs";
import { ShepherdError } from "@shepherd/base/errors";
import { suggestName } from "@shepherd/base/nearest";
import { ambiguousTarget, describeTarget, matchTarget, type TargetField } from "@shepherd/base/targets";
import type { AgentSummary, Scope } from "@shepherd/protocol";
import { isShown } from "../agents/state.ts";
import { summaryView } from "../agents/view.ts";
import type { ResolvedScope } from "../panes/location.ts";
import type { AgentRecord } from "../store/records.ts";
import type { ApiContext } from "./context.ts";
import { assertResponsive, hasScopeFlags, resolveScope } from "./scopes.ts";

const PANE_FIELDS = ["paneId", "terminalId"] as const;
/** Enough of a pane id's past agents to include the latest one of each session that has used that id. */
const ENDED_IN_PANE = 100;

/** A target is compared with what lists show, which is also safe to quote in an error. */
type Candidate = AgentSummary & { record: AgentRecord };

const candidateOf = (record: AgentRecord): Candidate => ({ ...summaryView(record.summary), record });

function shownIn({ directory }: ApiContext, scope: ResolvedScope): Candidate[] {
  return directory.shown(scope).map(({ record }) => candidateOf(record));
}

/** The agents that fit and are no longer shown, the most recent first. One that is still ending is among them. */
function goneFrom(
  { directory, store }: ApiContext,
  scope: ResolvedScope,
  target: string,
  fields: readonly TargetField[],
  limit: number,
): Candidate[] {
  const hidden = directory.tracked(scope).flatMap((agent) => (isShown(agent) ? [] : agent.record));
  const ended = fields.flatMap((field) => store.agents.ended({ scope, match: { field, value: target } }, limit));
  return matchTarget(target, [...hidden.reverse(), ...ended].map(candidateOf), fields);
}

function hintFor(context: ApiContext, target: string, scope: ResolvedScope, others: readonly string[]): string {
  const [ended] = goneFrom(context, scope, target, [...PANE_FIELDS, "name"], 1);
  if (ended) return `One has ended, and \`shepherd agent read ${ended.id}\` shows what it said. `;
  const [outside] = matchTarget(target, shownIn(context, {}));
  if (outside) return `There is one outside it: ${describeTarget(outside)}. `;
  // Ids are never suggested, since the id that is nearest to a closed pane's is that of its neighbour.
  const names = shownIn(context, scope).flatMap(({ name, agent }) => (name ? [name, agent] : agent));
  const guess = suggestName(target, [...names, ...others]);
  return guess ? `Did you mean ${guess}? ` : "";
}

/** `others` are further words that the request would have taken. */
export function notFound(
  context: ApiContext,
  target: string,
  scope: ResolvedScope,
  others: readonly string[] = [],
): ShepherdError {
  const message = `No agent in this scope is called "${target}". ${hintFor(context, target, scope, others)}`;
  return new ShepherdError("agent_not_found", `${message}See them with \`shepherd agent list\`.`);
}

/** `orEnded` lets the id of a pane with no agent name the last one that ran there. */
export async function resolveTarget(
  context: ApiContext,
  target: string,
  flags: Scope,
  { orEnded }: { orEnded: boolean },
): Promise<AgentRecord> {
  // A Shepherd id names one agent for good, so it needs no scope.
  const byId = context.directory.record(target);
  if (byId) return byId;
  if (context.archive.conversations.get(parseRef(target)?.key ?? target)) {
    const message = `"${target}" names a conversation, not an agent. Read it with \`shepherd history read ${target}\`.`;
    throw new ShepherdError("agent_not_found", message);
  }
  const scope = await resolveScope(context, flags);
  // A pane's id is meant as it stands, in whichever workspace of the caller's session.
  const paneScope = hasScopeFlags(flags) ? scope : { socketPath: scope.socketPath };
  const theOnly = (matches: Candidate[]) => {
    if (matches.length > 1) throw ambiguousTarget(target, matches);
    return matches[0]?.record;
  };
  const findLive = () =>
    theOnly(matchTarget(target, shownIn(context, scope))) ??
    theOnly(matchTarget(target, shownIn(context, paneScope), PANE_FIELDS));

  // Its pane may be younger than Herdr's last list.
  const live = findLive() ?? (await context.runner.panes.refresh().then(findLive));
  if (live) return live;
  assertResponsive(context, scope);
  const gone = orEnded ? goneFrom(context, paneScope, target, PANE_FIELDS, ENDED_IN_PANE) : [];
  const bySession = Map.groupBy(gone, ({ record }) => record.socketPath);
  const last = theOnly([...bySession.values()].flatMap((agents) => agents.slice(0, 1)));
  if (last) return last;
  throw notFound(context, target, scope);
}
