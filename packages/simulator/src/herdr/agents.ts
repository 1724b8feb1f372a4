// An agent's life in a pane: detected, changing state, named, and gone.
import type { HerdrStatus } from "@shepherd/herdr";
import { profiles } from "../real/profile.ts";
import { type AgentState, type Pane, statusOf } from "./model.ts";
import { paneIds, paneInfo, statusChange, stripTitle } from "./records.ts";
import type { Session } from "./session.ts";

/** Some of the other kinds that Herdr detects, for tests of an agent whose logs Shepherd cannot read. */
const OTHER_KINDS = ["amp", "copilot", "droid", "kimi", "qwen"];

export function isAgentKind(name: string): boolean {
  return OTHER_KINDS.includes(name) || profiles().has(name);
}

export function announcePane(session: Session, pane: Pane): void {
  session.events.emit("pane.updated", { pane: paneInfo(session, pane) });
}

export function announceStatus(session: Session, pane: Pane): void {
  session.events.emit("pane.agent_status_changed", statusChange(pane));
}

export function detectAgent(session: Session, pane: Pane, kind: string): void {
  pane.dormant = false;
  if (pane.agent === kind) return;
  releaseAgent(session, pane);
  pane.agent = kind;
  session.events.emit("pane.agent_detected", { ...paneIds(pane), agent: kind });
}

/** An agent that finishes in a tab that the user is not in becomes `done`, not `idle`. */
export function setState(session: Session, pane: Pane, state: AgentState): void {
  if (state === pane.state) return;
  const unseen = state === "idle" && isBusy(pane) && session.focusedPane?.tab !== pane.tab;
  setStatus(session, pane, unseen ? "done" : state);
}

/** Between `idle` and `done` the state is the same, so the change counter stays and no event is sent. */
export function setStatus(session: Session, pane: Pane, status: HerdrStatus): void {
  const rest = pane.agent && pane.agent === session.settings.release.restsAtUnknown?.kind ? "unknown" : "idle";
  const state = status === "done" || status === "idle" ? rest : status;
  pane.seen = status !== "done";
  pane.grace = undefined;
  if (state === pane.state) return;
  pane.stateChangeSeq = ++session.stateChanges;
  pane.completionSeq = state === "idle" && isBusy(pane) ? pane.stateChangeSeq : undefined;
  pane.state = state;
  advanceLaunch(session, pane, Date.now());
  announceStatus(session, pane);
}

/** The agent quit and the shell lives on. Its name and session go; its tokens stay. */
export function releaseAgent(session: Session, pane: Pane): void {
  const { agent } = pane;
  if (agent === undefined) return;
  const unseen = isBusy(pane) ? session.focusedPane?.tab !== pane.tab : statusOf(pane) === "done";
  const final_status = unseen ? "done" : "idle";
  pane.session = undefined;
  pane.hooked = pane.dormant = false;
  if (pane.name) setName(session, pane, undefined);
  const farewell = session.settings.release.modern && { agent, released: true, final_status };
  session.events.emit("pane.agent_detected", { ...paneIds(pane), ...farewell });
  setStatus(session, pane, final_status);
  pane.agent = undefined;
  setStatus(session, pane, "unknown");
}

export function setName(session: Session, pane: Pane, name: string | undefined): void {
  pane.name = name;
  if (name === undefined) pane.launch = undefined;
  announcePane(session, pane);
}

export interface SessionRef {
  kind: "id" | "path";
  value: string;
}

/** Herdr sends no event for this. A changed session drops a name that `agent.rename` gave. */
export function setAgentSession(session: Session, pane: Pane, agent: string, ref: SessionRef | undefined): void {
  const replaced = pane.session && ref && pane.session.value !== ref.value;
  pane.session = ref && { source: `herdr:${agent}`, agent, ...ref };
  if (replaced && pane.name && !pane.launch) setName(session, pane, undefined);
}

export function setTerminalTitle(session: Session, pane: Pane, title: string | undefined): void {
  const changed = stripTitle(title) !== stripTitle(pane.terminalTitle);
  pane.terminalTitle = title;
  if (changed && session.settings.release.modern) revise(session, pane);
}

export function revise(session: Session, pane: Pane): void {
  pane.revision++;
  announcePane(session, pane);
}

/** Applies the changes that depend on time alone. It is called on a timer. */
export function advance(session: Session, pane: Pane, now: number): void {
  if (pane.tokens.expire(now)) revise(session, pane);
  const { grace } = pane;
  if (grace && now >= grace.from) {
    setState(session, pane, "unknown");
    pane.grace = now < grace.until ? grace : undefined;
    if (!pane.grace) setState(session, pane, grace.state);
  }
  advanceLaunch(session, pane, now);
}

function advanceLaunch(session: Session, pane: Pane, now: number): void {
  const { launch } = pane;
  if (!launch || launch.phase === "ready") return;
  const state = pane.agent === launch.kind ? pane.state : undefined;
  const { restsAtUnknown: resting } = session.settings.release;
  const showsEditor = resting?.kind === launch.kind && pane.terminal.read(false).includes(resting.editorText);
  const isReady = state === "idle" || (state === "unknown" && showsEditor);
  if (state === "blocked") launch.phase = "blocked";
  else if (isReady && (launch.phase === "blocked" || now >= launch.readyAt)) launch.phase = "ready";
  else if (launch.phase === "pending" && now >= launch.deadline) setName(session, pane, undefined);
}

const isBusy = (pane: Pane) => pane.state === "working" || pane.state === "blocked";
