import type { FileCache } from "@shepherd/transcripts/locate";
import type { Claim, Claimant, Report } from "./evidence.ts";
import { isNearby } from "./nearby.ts";
import type { Memory, PaneFacts } from "./pane.ts";
import type { Run } from "./run.ts";

function reportOf({ agentSession, kind }: PaneFacts, { finder, agentProcess }: Run, cache: FileCache): Report | null {
  if (agentSession?.agent !== kind) return null;
  const session = finder.find(agentSession.value);
  return {
    value: agentSession.value,
    session,
    isNearby:
      session.folder !== null && agentProcess.folder !== null && isNearby(session.folder, agentProcess.folder, cache),
    isShared: finder.sharesHooks?.() ?? false,
  };
}

function memoryOf({ previous, kind }: PaneFacts, { blank }: Run): Memory {
  const memory = previous?.memory;
  const isSameRun =
    memory?.since === blank.since && memory.stamp === blank.stamp && (previous?.log?.kind ?? kind) === kind;
  return isSameRun ? memory : blank;
}

/** Gathers the evidence on one pane. */
export async function claimantOf(
  pane: PaneFacts,
  run: Run,
  cache: FileCache,
): Promise<{ claimant: Claimant; waitingFor: string | null }> {
  const { finder, agentProcess } = run;
  const memory = memoryOf(pane, run);
  const registered = pane.kind === "pi" ? pane.registration?.sessionFile : null;
  const own = await finder.selfReport?.(pane.terminalTitle);
  let exact: Claim | null = own ? { session: own.session, by: "process", because: own.reason } : null;
  if (registered)
    exact = { session: finder.find(registered), by: "registration", because: "this Pi registered its session" };
  const claimed = memory.session;
  const held = claimed && {
    session: claimed.key === exact?.session.key ? exact.session : finder.find(claimed.key),
    by: pane.previous?.by ?? "folder",
    because: claimed.because,
  };
  const current = exact ?? held;
  const report = reportOf(pane, run, cache);
  const argued = agentProcess.commandLine.session && !exact ? finder.find(agentProcess.commandLine.session) : null;
  const claimant: Claimant = {
    id: pane.agentId,
    kind: pane.kind,
    folder: agentProcess.folder,
    store: run.store,
    hasStart: run.process !== null,
    startupMs: run.locator.startupMs,
    commandLine: agentProcess.commandLine,
    exact,
    report,
    argued,
    held,
    hasLeft: current !== null && (finder.hasLeft?.(pane.terminalTitle, current.session) ?? false),
    memory,
  };
  return { claimant, waitingFor: own?.waitingFor ?? null };
}
