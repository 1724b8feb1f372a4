// The methods that start, move, type into and close panes, added to those of the reader.
import * as z from "zod/mini";
import {
  agent,
  type NoParams,
  nothing,
  only,
  type Pane,
  pane,
  type ReadOptions,
  type Repository,
  type Tab,
  type Target,
  tab,
  type Workspace,
  workspace,
} from "./method-parts.ts";
import { type ReaderParams, readerResults, type WaitOptions } from "./reader-methods.ts";
import { type HerdrStatus, herdrAgent, herdrPane, herdrTab, herdrWorkspace, herdrWorktree } from "./schemas.ts";

type Spawn = { cwd?: string; env?: Record<string, string>; focus?: boolean };
type Checkout = { branch?: string; path?: string; label?: string; focus?: boolean };
type AgentReport = Pane & { source: string; agent: string; seq?: number };
type SessionRef = { agent_session_id?: string; agent_session_path?: string };
type Read = ReadOptions<"visible" | "detection" | "recent" | "recent_unwrapped">;

export type MoveDestination =
  | ({ type: "tab"; split: "right" | "down"; target_pane_id?: string } & Tab)
  | { type: "new_tab"; workspace_id?: string; label?: string }
  | { type: "new_workspace"; label?: string; tab_label?: string };

export interface ControllerParams extends Omit<ReaderParams, "pane.read" | "agent.read"> {
  "server.stop": NoParams;
  "server.live_handoff": NoParams;

  "workspace.create": Spawn & { label?: string };
  "workspace.rename": Workspace & { label: string };
  "workspace.focus": Workspace;
  "workspace.close": Workspace;

  "tab.create": Workspace & Spawn & { label?: string };
  "tab.rename": Tab & { label: string };
  "tab.focus": Tab;
  "tab.close": Tab;

  "pane.split": Spawn & { direction: "right" | "down"; target_pane_id: string; workspace_id?: string; ratio?: number };
  "pane.move": Pane & { destination: MoveDestination; focus?: boolean };
  "pane.rename": Pane & { label?: string };
  "pane.focus": Pane;
  "pane.close": Pane;
  "pane.read": Pane & Read;
  "pane.send_text": Pane & { text: string };
  "pane.send_keys": Pane & { keys: string[] };
  "pane.send_input": Pane & { text?: string; keys?: string[] };
  "pane.report_agent": AgentReport & SessionRef & { state: Exclude<HerdrStatus, "done"> };
  "pane.report_agent_session": AgentReport & SessionRef & { session_start_source?: string };
  "pane.release_agent": AgentReport;

  "agent.start": Pane & { name: string; kind: string; args?: string[]; timeout_ms?: number };
  "agent.prompt": Target & { text: string; wait?: WaitOptions };
  "agent.send_keys": Target & { keys: string[] };
  "agent.read": Target & Read;
  "agent.rename": Target & { name?: string };
  "agent.focus": Target;

  "worktree.create": Repository & Checkout & { base?: string };
  "worktree.open": Repository & Checkout;
  "worktree.remove": Workspace & { force?: boolean };
}

const opened = { workspace: herdrWorkspace, tab: herdrTab, root_pane: herdrPane };

export const controllerResults = {
  ...readerResults,
  "server.stop": nothing,
  "server.live_handoff": nothing,

  "workspace.create": z.object(opened),
  "workspace.rename": workspace,
  "workspace.focus": workspace,
  "workspace.close": nothing,

  "tab.create": z.object({ tab: herdrTab, root_pane: herdrPane }),
  "tab.rename": tab,
  "tab.focus": tab,
  "tab.close": nothing,

  "pane.split": pane,
  "pane.move": only("move_result", z.object({ changed: z.boolean(), previous_pane_id: z.string(), pane: herdrPane })),
  "pane.rename": pane,
  "pane.focus": pane,
  "pane.close": nothing,
  "pane.send_text": nothing,
  "pane.send_keys": nothing,
  "pane.send_input": nothing,
  "pane.report_agent": nothing,
  "pane.report_agent_session": nothing,
  "pane.release_agent": nothing,

  "agent.start": z.object({ agent: herdrAgent, argv: z.array(z.string()) }),
  "agent.prompt": agent,
  "agent.send_keys": nothing,
  "agent.rename": agent,
  "agent.focus": agent,

  "worktree.create": z.object({ ...opened, worktree: herdrWorktree }),
  "worktree.open": z.object({ ...opened, worktree: herdrWorktree, already_open: z.boolean() }),
  "worktree.remove": z.object({ workspace_id: z.string(), path: z.string(), forced: z.boolean() }),
} satisfies Record<keyof ControllerParams, z.ZodMiniType>;

export type ControllerMethod = keyof ControllerParams;
export type ControllerResult<M extends ControllerMethod> = z.output<(typeof controllerResults)[M]>;
