import type { HerdrStatus } from "./schemas.ts";

/** Optional fields that may also be passed as `undefined`, which JSON leaves out. */
type Options<T> = { [K in keyof T]?: T[K] | undefined };

type None = Record<string, never>;
type Pane = { pane_id: string };
type Tab = { tab_id: string };
type Workspace = { workspace_id: string };
/** A current pane id or an agent's name. */
type Target = { target: string };
type Spawn = Options<{ cwd: string; env: Record<string, string>; focus: boolean }>;
type Repository = Options<{ workspace_id: string; cwd: string }>;
type Checkout = Options<{ branch: string; path: string; label: string; focus: boolean }>;
type Report = Pane & { source: string; agent: string } & Options<{ seq: number }>;
type SessionRef = Options<{ agent_session_id: string; agent_session_path: string }>;
type Metadata = { source: string } & Options<{ ttl_ms: number; seq: number }>;
/** A `recent` read scrolls an idle full-screen agent; `visible` and `detection` leave it alone. */
type Read = { source: "visible" | "detection" | "recent" | "recent_unwrapped" } & Options<{
  lines: number;
  format: "text" | "ansi";
}>;

export type WaitOptions = Options<{ until: HerdrStatus[]; timeout_ms: number }>;
/** `null` clears a token; tokens left out stay as they are. */
export type TokenPatch = Record<string, string | null>;

type ViewField = string | { token: string };
type ViewValue = string | number | boolean | { context: "current_workspace_id" | "current_tab_id" };
export type ViewFilter =
  | { op: "all" | "any"; filters: ViewFilter[] }
  | { op: "not"; filter: ViewFilter }
  | { op: "eq"; field: ViewField; value: ViewValue }
  | { op: "in"; field: ViewField; values: ViewValue[] }
  | { op: "exists"; field: ViewField };
export type AgentView = { source: string } & Options<{
  label: string;
  filter: ViewFilter;
  sort: { field: ViewField; order?: "asc" | "desc" }[];
}>;

export type MoveDestination =
  | ({ type: "tab"; split: "right" | "down" } & Tab & Options<{ target_pane_id: string }>)
  | ({ type: "new_tab" } & Options<{ workspace_id: string; label: string }>)
  | ({ type: "new_workspace" } & Options<{ label: string; tab_label: string }>);

/** Where Herdr would fall back to whichever pane the user has focused, the id is required here. */
export interface HerdrParams {
  ping: None;
  "server.stop": None;
  "server.live_handoff": None;
  "session.snapshot": None;
  "notification.show": { title: string } & Options<{ body: string; sound: "none" | "done" | "request" }>;

  "workspace.list": None;
  "workspace.get": Workspace;
  "workspace.create": Spawn & Options<{ label: string }>;
  "workspace.rename": Workspace & { label: string };
  "workspace.focus": Workspace;
  "workspace.close": Workspace;
  "workspace.report_metadata": Workspace & Metadata & { tokens: TokenPatch };

  "tab.list": Options<Workspace>;
  "tab.get": Tab;
  "tab.create": Workspace & Spawn & Options<{ label: string }>;
  "tab.rename": Tab & { label: string };
  "tab.focus": Tab;
  "tab.close": Tab;

  "pane.list": Options<Workspace>;
  "pane.get": Pane;
  "pane.current": { caller_pane_id: string };
  "pane.process_info": Pane;
  "pane.layout": Pane;
  "pane.split": { direction: "right" | "down"; target_pane_id: string } & Spawn &
    Options<{ workspace_id: string; ratio: number }>;
  "pane.move": Pane & { destination: MoveDestination } & Options<{ focus: boolean }>;
  "pane.rename": Pane & Options<{ label: string }>;
  "pane.focus": Pane;
  "pane.close": Pane;
  "pane.read": Pane & Read;
  "pane.send_text": Pane & { text: string };
  "pane.send_keys": Pane & { keys: string[] };
  "pane.send_input": Pane & Options<{ text: string; keys: string[] }>;
  "pane.report_metadata": Pane &
    Metadata &
    Options<{
      tokens: TokenPatch;
      agent: string;
      title: string;
      display_agent: string;
      state_labels: Partial<Record<HerdrStatus, string>>;
      clear_title: boolean;
      clear_display_agent: boolean;
      clear_state_labels: boolean;
    }>;
  "pane.report_agent": Report & SessionRef & { state: Exclude<HerdrStatus, "done"> };
  "pane.report_agent_session": Report & SessionRef & Options<{ session_start_source: string }>;
  "pane.release_agent": Report;

  "agent.list": None;
  "agent.get": Target;
  "agent.start": Pane & { name: string; kind: string } & Options<{ args: string[]; timeout_ms: number }>;
  "agent.prompt": Target & { text: string } & Options<{ wait: WaitOptions }>;
  "agent.wait": Target & WaitOptions;
  "agent.send_keys": Target & { keys: string[] };
  "agent.read": Target & Read;
  "agent.rename": Target & Options<{ name: string }>;
  "agent.focus": Target;
  "agent.view.set": AgentView;
  "agent.view.clear": Options<{ source: string }>;

  "worktree.list": Repository;
  "worktree.create": Repository & Checkout & Options<{ base: string }>;
  "worktree.open": Repository & Checkout;
  "worktree.remove": Workspace & Options<{ force: boolean }>;
}
