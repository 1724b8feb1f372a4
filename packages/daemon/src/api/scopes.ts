// Turns a request's flags and its caller's environment into places in Herdr.
import { capabilitiesOf } from "@shepherd/agents/kinds";
import { ShepherdError } from "@shepherd/base/errors";
import { suggestName } from "@shepherd/base/nearest";
import type { Caller, Scope } from "@shepherd/protocol";
import { idOf, paneOf } from "../agents/state.ts";
import { covers, type PaneLocation, type ResolvedScope, scopeAround } from "../panes/location.ts";
import type { Session } from "../panes/session.ts";
import type { ApiContext } from "./context.ts";

const FLAGS = "Add `--all`, `--session NAME` or `--workspace ID`.";

export function hasScopeFlags({ all, session, workspace }: Scope): boolean {
  return Boolean(all || session || workspace);
}

/** Call this before saying that an agent is not there, which only a Herdr that answers can show. */
export function assertResponsive({ sessions }: ApiContext, scope: ResolvedScope): void {
  const [name] = sessions.unresponsive(scope);
  if (name === undefined) return;
  const message = `The Herdr session "${name}" does not answer, so it is not known which agents run in it.`;
  throw new ShepherdError("herdr_unresponsive", `${message} Try again once it responds.`);
}

async function sessionOf({ sessions, runner }: ApiContext, { socketPath }: Caller): Promise<Session | undefined> {
  const wasUp = sessions.get(socketPath)?.upSince;
  const session = await sessions.reach(socketPath);
  if (session?.upSince && !wasUp) await runner.panes.bind();
  return session;
}

function agentsSharingServer({ directory, runner }: ApiContext) {
  return directory
    .shown()
    .filter(({ record }) => capabilitiesOf(record.summary.agent).sharedServer)
    .map((agent) => ({
      ...agent.record,
      id: idOf(agent),
      pane: paneOf(agent.record),
      log: runner.logs.of(idOf(agent)),
    }));
}

/** The panes that hold this conversation, or the one of which it is a subagent at any depth. */
function panesHolding(context: ApiContext, sessionId: string): PaneLocation[] {
  const lineage = new Set([sessionId]);
  for (const id of lineage) {
    for (const { parentSessionId, parentRelation } of context.archive.conversations.withSessionId(id))
      if (parentSessionId && parentRelation === "subagent") lineage.add(parentSessionId);
  }
  return agentsSharingServer(context)
    .filter(({ log }) => lineage.has(log?.location.sessionId ?? log?.summary?.sessionId ?? ""))
    .map(({ pane }) => pane);
}

/**
 * The panes that a command may have come from. That is the one that its variables name, unless it was run by an agent
 * whose shared server gives every command the variables of its first pane.
 */
async function callerPanes(context: ApiContext, caller: Caller, session: Session | undefined): Promise<PaneLocation[]> {
  const { directory, runner, activity } = context;
  const { sessionId, paneId } = caller;
  if (sessionId && panesHolding(context, sessionId).length === 0) {
    // The conversation may have only just begun.
    await runner.panes.refresh();
    await activity.catchUp(
      agentsSharingServer(context).map(({ id }) => id),
      { wait: false },
    );
  }
  const holding = sessionId ? panesHolding(context, sessionId) : [];
  if (holding.length > 0) return holding;
  const pane = session && paneId && (await directory.locate(session, paneId));
  const named = pane ? [pane] : [];

  // No pane is known to hold it. So it is a headless run, whose variables are right, or that of an unbound pane at work.
  const sharing = sessionId ? agentsSharingServer(context) : [];
  const unbound = sharing.filter(({ log, summary }) => !log && summary.state === "working");
  if (unbound.length === 0) return named;
  const inPane = pane && directory.inPane(pane);
  const own = inPane ? sharing.find(({ id }) => id === idOf(inPane)) : undefined;
  const isCounted = own && unbound.includes(own);
  const isAtRest = own?.log && own.log.summary?.turn !== "working";
  return [...unbound.map((agent) => agent.pane), ...(isCounted || isAtRest ? [] : named)];
}

/** Where the caller's pane is now, if that can be told. */
export async function locateCaller(context: ApiContext, caller: Caller): Promise<PaneLocation | undefined> {
  const panes = await callerPanes(context, caller, await sessionOf(context, caller));
  return panes.length === 1 ? panes[0] : undefined;
}

async function callersWorkspace(context: ApiContext, caller: Caller, session: Session): Promise<ResolvedScope> {
  const [first, ...others] = (await callerPanes(context, caller, session)).map(scopeAround);
  if (first && others.every((other) => covers(first, other))) return first;
  if (first) throw new ShepherdError("scope_required", `It is unclear which pane ran this command. ${FLAGS}`);
  if (caller.workspaceId) return { socketPath: session.socketPath, workspaceId: caller.workspaceId };
  throw new ShepherdError("scope_required", `Herdr does not know which workspace this is. ${FLAGS}`);
}

/** A session that has stopped can still be named for as long as its ended agents are kept. */
async function assertSessionExists({ sessions, store, runner }: ApiContext, sessionName: string): Promise<void> {
  const isFollowed = () => sessions.all.some(({ name }) => name === sessionName);
  if (isFollowed() || store.agents.ended({ scope: { sessionName } }, 1).length > 0) return;
  await sessions.rescan();
  if (isFollowed()) return runner.panes.refresh();
  const running = sessions.running.map(({ name }) => name);
  const guess = suggestName(sessionName, running);
  const advice = running.length > 0 ? `Running: ${running.join(", ")}.` : "None is running; start one with `herdr`.";
  const message = `No Herdr session is called "${sessionName}". ${guess ? `Did you mean ${guess}? ` : ""}${advice}`;
  throw new ShepherdError("session_not_found", message);
}

export async function resolveScope(context: ApiContext, scope: Scope): Promise<ResolvedScope> {
  const { all, session: sessionName, workspace: workspaceId, caller } = scope;
  // The result is stored with an inbox and compared with it later, so it must have no undefined fields.
  const workspace = workspaceId === undefined ? {} : { workspaceId };
  const session = caller && (await sessionOf(context, caller));
  if (sessionName !== undefined) {
    await assertSessionExists(context, sessionName);
    return { sessionName, ...workspace };
  }
  if (all || (!caller && workspaceId !== undefined)) return workspace;
  if (!caller) throw new ShepherdError("scope_required", `This is not a Herdr pane, so say where to look. ${FLAGS}`);
  if (!session) {
    const advice = "Start it with `herdr`, or look at the other sessions with `--all`.";
    throw new ShepherdError("herdr_unreachable", `No Herdr is running at ${caller.socketPath}. ${advice}`);
  }
  if (workspaceId !== undefined) return { socketPath: session.socketPath, workspaceId };
  return callersWorkspace(context, caller, session);
}
