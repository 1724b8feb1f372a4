// Turns what the rules resolved into the binding that people and programs see.
import type { SessionFinder } from "@shepherd/agents/shared/locate/index";
import type { Binding } from "@shepherd/protocol";
import type { Doubt } from "./folder.ts";
import type { PaneBinding } from "./pane.ts";
import type { InspectedPane } from "./pane-evidence.ts";
import type { Resolution } from "./resolve.ts";

type Explanation = Pick<PaneBinding, "code" | "reason" | "fix">;

const DOUBTS: Record<Doubt, string> = {
  ambiguous: "Another agent in this folder could own the same log.",
  outside_agent: "An agent outside Herdr's panes works in this folder and could own the same log.",
  unproven: "A log of this folder has changed, but nothing shows that this agent wrote it.",
  session_changed: "The agent has changed to a session whose log is not known yet.",
};

const sentence = (text: string) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

function explain(code: Binding["code"], why: string, fix?: string): Explanation {
  return fix ? { code, reason: `${why} ${fix}`, fix } : { code, reason: why };
}

export function unbound(code: Binding["code"], why: string): PaneBinding {
  return { log: null, by: "none", ...explain(code, why), process: null, waitingFor: null };
}

function whyUnbound({ facts, instance, selfReport }: InspectedPane, { doubt, rejection }: Resolution): Explanation {
  const { advice, loggingAdvice } = instance.locator;
  if (selfReport) {
    const fix = selfReport.code === "logging_off" ? loggingAdvice : undefined;
    return explain(selfReport.code, sentence(selfReport.reason), fix);
  }
  const isOfAnotherKind = facts.agentSession !== null && facts.agentSession.agent !== facts.kind;
  const rejected = isOfAnotherKind ? "is of another kind of agent" : rejection;
  const preface = rejected ? `The session that Herdr reports ${rejected}. ` : "";
  if (doubt) {
    return explain(doubt, preface + DOUBTS[doubt], `A prompt to this agent should settle it. ${advice} to be sure.`);
  }
  if (!instance.process) {
    const why = `No history yet: nothing names a session, and the agent's process cannot be seen. ${preface}`;
    return explain("process_hidden", why.trimEnd(), `${advice}.`);
  }
  const fix = "Its next prompt will make one.";
  if (rejected) return explain("report_rejected", `${preface}No other log can be this agent's.`, fix);
  return explain("no_log_yet", "No history yet: no log of this folder can be this agent's.", fix);
}

function explanationOf(pane: InspectedPane, resolution: Resolution): Explanation {
  const { claim } = resolution;
  if (claim?.session.exists) return explain(claim.code, sentence(claim.because));
  const path = pane.instance.finder.unreadableLog?.(pane.facts.terminalTitle);
  if (path) {
    const why = `Its log may be ${path}, which is in a format that Shepherd cannot read.`;
    return explain("unknown_format", why, "Update Shepherd, or report the agent's version.");
  }
  if (claim) return explain("log_not_written", `No history yet: ${claim.because}, but its log is not there.`);
  return whyUnbound(pane, resolution);
}

export function bindingOf(pane: InspectedPane, resolution: Resolution): PaneBinding {
  const { facts, instance, selfReport } = pane;
  const { claim, memory } = resolution;
  const binding = {
    by: claim?.by ?? "none",
    process: instance.process,
    waitingFor: selfReport?.waitingFor ?? null,
    ...(selfReport?.isBusy !== undefined && { isBusy: selfReport.isBusy }),
    memory,
  };
  // Agents delete their old logs. What was read of one is still this session's history.
  const { previous } = facts;
  if (claim && !claim.session.exists && previous?.wasFound && previous.memory?.session?.key === claim.session.key) {
    const why = "The session's log is no longer there. This is what had been read of it.";
    return { ...binding, log: previous.log, wasFound: true, ...explain("log_deleted", why) };
  }
  const wasFound = claim?.session.exists ? { wasFound: true as const } : {};
  return { ...binding, log: claim?.session.log ?? null, ...wasFound, ...explanationOf(pane, resolution) };
}

/** The same binding, explained by its evidence alone, for when its session's log has turned out to exist. */
export function asFound(binding: PaneBinding): PaneBinding {
  const { fix: _, ...rest } = binding;
  const claim = binding.memory?.session;
  if (!claim) return binding;
  return { ...rest, wasFound: true, ...explain(claim.code ?? "unrecorded", sentence(claim.because)) };
}

/** The same binding with its session's log, if that had none and has one now. */
export function withLateLog(binding: PaneBinding, finder: SessionFinder): PaneBinding | null {
  const claim = binding.log ? null : binding.memory?.session;
  const session = claim && finder.find(claim.key);
  return session?.exists ? { ...asFound(binding), log: session.log } : null;
}
