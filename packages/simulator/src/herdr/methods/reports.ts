// What other programs tell Herdr: sidebar metadata, and an integration's view of its agent.
import type { AgentView } from "@shepherd/herdr";
import * as z from "zod";
import { announceStatus, detectAgent, releaseAgent, revise, setAgentSession, setState } from "../agents.ts";
import type { Pane } from "../model.ts";
import { workspaceInfo } from "../records.ts";
import { refuse } from "../refusal.ts";
import type { Session } from "../session.ts";
import { normaliseText } from "../tokens.ts";
import { type Methods, method, OK, optionalCount, optionalFlag, optionalText, text } from "./method.ts";

const tokens = z.record(text, text.nullable());
const metadata = { source: text, ttl_ms: optionalCount, seq: optionalCount };
const presentation = {
  title: optionalText,
  display_agent: optionalText,
  state_labels: z.record(text, text).optional(),
  clear_title: optionalFlag,
  clear_display_agent: optionalFlag,
  clear_state_labels: optionalFlag,
};
const report = z.object({
  pane_id: text,
  source: text,
  agent: text,
  agent_session_id: text.nullish(),
  agent_session_path: text.nullish(),
  session_start_source: text.nullish(),
});

/** These agents' integrations report only a session. Herdr reads their state from the screen. */
const SCREEN_ONLY_SOURCES = ["herdr:claude", "herdr:codex"];

function reportSession(session: Session, pane: Pane, params: z.infer<typeof report>): void {
  const { source, agent, agent_session_id: id, agent_session_path: path } = params;
  if (source !== `herdr:${agent}` || agent === "gemini") return;
  if (agent === "claude" && pane.session && params.session_start_source === "startup") return;
  if (agent === "pi" && path) setAgentSession(session, pane, agent, { kind: "path", value: path });
  else if (id) setAgentSession(session, pane, agent, { kind: "id", value: id });
}

const viewInfo = ({ view }: Session) => ({
  type: "agent_view",
  active: !!view,
  source: view?.source,
  label: view?.label,
});

export const reportMethods: Methods = {
  "pane.report_metadata": method(
    { pane_id: text, ...metadata, ...presentation, tokens: tokens.optional() },
    (params, { session }) => {
      const pane = session.pane(params.pane_id);
      const patch = (session.settings.release.modern && params.tokens) || {};
      const presents = Object.keys(presentation).some((field) => params[field as keyof typeof presentation]);
      if (!presents && Object.keys(patch).length === 0) refuse("invalid_metadata_request", "nothing to set or clear");
      const effect = pane.tokens.apply({ ...params, tokens: patch });
      if (effect === "changed") revise(session, pane);
      if (effect === "stale" || !presents) return OK;

      const before = pane.presentation;
      pane.presentation = {
        title: params.clear_title ? undefined : (normaliseText(params.title) ?? before.title),
        display_agent: params.clear_display_agent
          ? undefined
          : (normaliseText(params.display_agent) ?? before.display_agent),
        state_labels: params.clear_state_labels ? undefined : (params.state_labels ?? before.state_labels),
      };
      if (JSON.stringify(before) !== JSON.stringify(pane.presentation)) announceStatus(session, pane);
      return OK;
    },
  ),
  "workspace.report_metadata": method({ workspace_id: text, ...metadata, tokens }, (params, { session }) => {
    const workspace = session.workspace(params.workspace_id);
    if (Object.keys(params.tokens).length === 0) refuse("invalid_metadata_token", "nothing to set or clear");
    if (workspace.tokens.apply(params) === "changed") {
      session.events.emit("workspace.metadata_updated", { workspace: workspaceInfo(session, workspace) });
    }
    return OK;
  }),

  "pane.report_agent": method(
    { ...report.shape, state: z.enum(["idle", "working", "blocked", "unknown"]) },
    (params, { session }) => {
      const pane = session.pane(params.pane_id);
      if (!SCREEN_ONLY_SOURCES.includes(params.source)) {
        detectAgent(session, pane, params.agent);
        pane.hooked = true;
        setState(session, pane, params.state);
      }
      reportSession(session, pane, params);
      return OK;
    },
  ),
  "pane.report_agent_session": method(report.shape, (params, { session }) => {
    reportSession(session, session.pane(params.pane_id), params);
    return OK;
  }),
  "pane.release_agent": method({ pane_id: text, source: text, agent: text }, (params, { session }) => {
    const pane = session.pane(params.pane_id);
    if (pane.agent === params.agent) releaseAgent(session, pane);
    return OK;
  }),

  "agent.view.set": method(
    { source: text, label: optionalText, filter: z.looseObject({ op: text }).optional(), sort: z.unknown().optional() },
    (view, { session }) => {
      session.view = view as AgentView;
      return viewInfo(session);
    },
  ),
  "agent.view.clear": method({ source: optionalText }, ({ source }, { session }) => {
    if (source === undefined || source === session.view?.source) session.view = undefined;
    return viewInfo(session);
  }),
};
