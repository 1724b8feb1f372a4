// The methods that a read-only program may call. None of them changes a pane or what runs in it.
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
import {
  type HerdrStatus,
  herdrAgent,
  herdrPane,
  herdrSnapshot,
  herdrTab,
  herdrWorkspace,
  herdrWorktree,
  maybe,
  processInfo,
  screenRead,
} from "./schemas.ts";

export type WaitOptions = { until?: HerdrStatus[]; timeout_ms?: number };
/** `null` clears a token. Tokens that are left out stay as they are. */
export type TokenPatch = Record<string, string | null>;

type ViewField = string | { token: string };
type ViewValue = string | number | boolean | { context: "current_workspace_id" | "current_tab_id" };
export type ViewFilter =
  | { op: "all" | "any"; filters: ViewFilter[] }
  | { op: "not"; filter: ViewFilter }
  | { op: "eq"; field: ViewField; value: ViewValue }
  | { op: "in"; field: ViewField; values: ViewValue[] }
  | { op: "exists"; field: ViewField };
export type AgentView = {
  source: string;
  label?: string;
  filter?: ViewFilter;
  sort?: { field: ViewField; order?: "asc" | "desc" }[];
};

type Metadata = { source: string; ttl_ms?: number; seq?: number };
/** Herdr's `recent` sources are left to the controller, because they scroll a full-screen agent. */
type Read = ReadOptions<"visible" | "detection">;

export interface ReaderParams {
  ping: NoParams;
  "session.snapshot": NoParams;
  "workspace.list": NoParams;
  "workspace.get": Workspace;
  "tab.list": Partial<Workspace>;
  "tab.get": Tab;
  "pane.list": Partial<Workspace>;
  "pane.get": Pane;
  "pane.current": { caller_pane_id: string };
  "pane.process_info": Pane;
  "pane.layout": Pane;
  "pane.read": Pane & Read;
  "agent.list": NoParams;
  "agent.get": Target;
  "agent.wait": Target & WaitOptions;
  "agent.read": Target & Read;
  "worktree.list": Repository;

  // These change only what Herdr displays: sidebar tokens, the agent view and notifications.
  "workspace.report_metadata": Workspace & Metadata & { tokens: TokenPatch };
  "pane.report_metadata": Pane &
    Metadata & {
      tokens?: TokenPatch;
      agent?: string;
      title?: string;
      display_agent?: string;
      state_labels?: Partial<Record<HerdrStatus, string>>;
      clear_title?: boolean;
      clear_display_agent?: boolean;
      clear_state_labels?: boolean;
    };
  "agent.view.set": AgentView;
  "agent.view.clear": { source?: string };
  "notification.show": { title: string; body?: string; sound?: "none" | "done" | "request" };
}

const read = only("read", screenRead);
const view = z.object({ active: z.boolean(), source: maybe(z.string()), label: maybe(z.string()) });
const rect = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

export const readerResults = {
  ping: z.object({ version: z.string(), protocol: z.number() }),
  "session.snapshot": only("snapshot", herdrSnapshot),
  "workspace.list": only("workspaces", z.array(herdrWorkspace)),
  "workspace.get": workspace,
  "tab.list": only("tabs", z.array(herdrTab)),
  "tab.get": tab,
  "pane.list": only("panes", z.array(herdrPane)),
  "pane.get": pane,
  "pane.current": pane,
  "pane.process_info": only("process_info", processInfo),
  "pane.layout": only("layout", z.object({ area: rect, panes: z.array(z.object({ pane_id: z.string(), rect })) })),
  "pane.read": read,
  "agent.list": only("agents", z.array(herdrAgent)),
  "agent.get": agent,
  "agent.wait": agent,
  "agent.read": read,
  "worktree.list": z.object({
    source: z.object({
      repo_key: z.string(),
      repo_name: z.string(),
      repo_root: z.string(),
      source_checkout_path: z.string(),
      source_workspace_id: maybe(z.string()),
    }),
    worktrees: z.array(herdrWorktree),
  }),

  "workspace.report_metadata": nothing,
  "pane.report_metadata": nothing,
  "agent.view.set": view,
  "agent.view.clear": view,
  "notification.show": z.object({ shown: z.boolean(), reason: z.string() }),
} satisfies Record<keyof ReaderParams, z.ZodMiniType>;

export type ReaderMethod = keyof ReaderParams;
export type ReaderResult<M extends ReaderMethod> = z.output<(typeof readerResults)[M]>;
