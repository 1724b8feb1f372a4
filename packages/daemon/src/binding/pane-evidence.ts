import type { FileCache, SelfReport, Session } from "@shepherd/agents/shared/locate/index";
import { type Claim, type HerdrReport, NO_SCREEN, type PaneEvidence } from "./evidence.ts";
import type { AgentInstance } from "./instance.ts";
import { isNearby } from "./nearby.ts";
import type { BindingMemory, PaneFacts } from "./pane.ts";
import type { PaneScreen } from "./pane-screen.ts";

/** A pane with all that one round has gathered about it. */
export interface InspectedPane {
  facts: PaneFacts;
  instance: AgentInstance;
  screen: PaneScreen;
  selfReport: SelfReport | null;
  evidence: PaneEvidence;
}

function herdrReportOf(
  facts: PaneFacts,
  { finder, agentProcess }: AgentInstance,
  cache: FileCache,
): HerdrReport | null {
  const { agentSession, kind, terminalTitle } = facts;
  if (agentSession?.agent !== kind) return null;
  const session = finder.find(agentSession.value);
  const { folder } = agentProcess;
  return {
    value: agentSession.value,
    session,
    isNearby: session.folder !== null && folder !== null && isNearby(session.folder, folder, cache),
    isFromSharedServer: finder.sharesHooks?.() ?? false,
    isRuledOutByTitle: finder.titleRulesOut?.(terminalTitle, session) ?? false,
  };
}

function memoryOf({ previous, kind }: PaneFacts, { initialMemory }: AgentInstance): BindingMemory {
  const memory = previous?.memory;
  const isSameKind = (previous?.log?.kind ?? kind) === kind;
  const isSameInstance = memory?.since === initialMemory.since && memory.stamp === initialMemory.stamp && isSameKind;
  return isSameInstance ? memory : initialMemory;
}

async function selfReportOf(facts: PaneFacts, instance: AgentInstance, screen: PaneScreen): Promise<SelfReport | null> {
  const { registration, terminalTitle } = facts;
  if (!registration) {
    const pickShown = (sessions: Session[]) => screen.pickShown(sessions, facts, instance);
    return (await instance.finder.selfReport?.(terminalTitle, pickShown)) ?? null;
  }
  if (registration.sessionFile === null)
    return { session: null, code: "logging_off", reason: "the agent keeps no log" };
  const session = instance.finder.find(registration.sessionFile);
  return { session, code: "registered", reason: "the agent registered its session" };
}

/** Gathers the evidence on one pane. Its screen is compared later, once the folder's logs are known. */
export async function inspectPane(
  facts: PaneFacts,
  instance: AgentInstance,
  screen: PaneScreen,
  cache: FileCache,
): Promise<InspectedPane> {
  const { finder, agentProcess } = instance;
  const { commandLine, folder } = agentProcess;
  const memory = memoryOf(facts, instance);
  const selfReport = await selfReportOf(facts, instance, screen);
  const selfReported: Claim | null = selfReport?.session
    ? {
        session: selfReport.session,
        by: facts.registration ? "registration" : "process",
        code: selfReport.code,
        because: selfReport.reason,
      }
    : null;
  const stored = memory.session;
  const previous: Claim | null = stored && {
    session: stored.key === selfReported?.session.key ? selfReported.session : finder.find(stored.key),
    by: facts.previous?.by ?? "folder",
    code: stored.code ?? "unrecorded",
    because: stored.because,
  };
  // The finder is asked even while the session is self-reported, so that it sees the title before it changes.
  const current = selfReported ?? previous;
  const hasLeft = current && finder.hasLeft?.(facts.terminalTitle, current.session, current.code === "pane_title");
  const evidence: PaneEvidence = {
    id: facts.agentId,
    folder,
    store: instance.store,
    knowsStart: instance.process !== null,
    startSlackMs: agentProcess.process?.startSlackMs,
    createsLogAtStart: instance.locator.createsLogAtStart ?? false,
    hasFinishedTurn: facts.status === "done",
    commandLine,
    isSelfReported: selfReport !== null,
    selfReported,
    report: herdrReportOf(facts, instance, cache),
    sessionFromArgv: commandLine.session && !selfReport ? finder.find(commandLine.session) : null,
    previous,
    hasLeftPrevious: hasLeft ?? false,
    screen: NO_SCREEN,
    memory,
  };
  return { facts, instance, screen, selfReport, evidence };
}
