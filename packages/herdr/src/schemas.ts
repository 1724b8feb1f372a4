import * as z from "zod/mini";

/** For a field that older servers lack and newer ones may change. A bad value is dropped, and the record is kept. */
export const maybe = <T extends z.ZodMiniType>(schema: T) => z.catch(z.optional(schema), undefined);

const text = maybe(z.string());
const flag = maybe(z.boolean());
const count = maybe(z.number());
const textMap = maybe(z.record(z.string(), z.string()));

export const HERDR_STATUSES = ["idle", "working", "blocked", "done", "unknown"] as const;
export const herdrStatus = z.catch(z.enum(HERDR_STATUSES), "unknown");

/** `kind` is `id` or `path`. */
const herdrAgentSession = z.object({
  source: z.string(),
  agent: z.string(),
  kind: z.string(),
  value: z.string(),
});

const terminal = {
  pane_id: z.string(),
  terminal_id: z.string(),
  workspace_id: z.string(),
  tab_id: z.string(),
  focused: z.catch(z.boolean(), false),
  agent_status: herdrStatus,
  /** It rises when tokens or the terminal title change, but not with output. */
  revision: z.catch(z.number(), 0),
  cwd: text,
  foreground_cwd: text,
  agent: text,
  agent_session: maybe(herdrAgentSession),
  title: text,
  display_agent: text,
  state_labels: textMap,
  tokens: textMap,
  terminal_title: text,
  terminal_title_stripped: text,
};

export const herdrPane = z.object({ ...terminal, label: text });

/** A pane with a detected agent or a name: `agent` is absent while a launch is pending. */
export const herdrAgent = z.object({
  ...terminal,
  name: text,
  /** From 0.7.5. A server-wide counter, stamped at each change of state; `done` turning `idle` is none. */
  state_change_seq: count,
  /** From 0.9.2. It is present when the agent came to rest after real work, and not after starting. */
  completion_seq: count,
  launch_pending: flag,
  interactive_ready: flag,
  screen_detection_skipped: flag,
});

export const herdrTab = z.object({
  tab_id: z.string(),
  workspace_id: z.string(),
  number: z.number(),
  label: z.string(),
  focused: z.boolean(),
  pane_count: z.number(),
  agent_status: herdrStatus,
});

export const herdrWorkspace = z.object({
  workspace_id: z.string(),
  number: z.number(),
  label: z.string(),
  focused: z.boolean(),
  pane_count: z.number(),
  tab_count: z.number(),
  active_tab_id: z.string(),
  agent_status: herdrStatus,
  tokens: textMap,
  worktree: maybe(
    z.object({
      repo_key: z.string(),
      repo_name: z.string(),
      repo_root: z.string(),
      checkout_path: z.string(),
      is_linked_worktree: z.boolean(),
    }),
  ),
});

export const herdrSnapshot = z.object({
  version: z.string(),
  protocol: z.number(),
  focused_workspace_id: text,
  focused_tab_id: text,
  focused_pane_id: text,
  workspaces: z.array(herdrWorkspace),
  tabs: z.array(herdrTab),
  panes: z.array(herdrPane),
  agents: z.array(herdrAgent),
});

const foregroundProcess = z.object({
  pid: z.number(),
  name: z.string(),
  argv0: text,
  argv: maybe(z.array(z.string())),
  cmdline: text,
  cwd: text,
});

export const processInfo = z.object({
  pane_id: z.string(),
  shell_pid: count,
  foreground_process_group_id: count,
  /** The whole foreground group, wrappers and subprocesses included. */
  foreground_processes: z.catch(z.array(foregroundProcess), () => []),
});

export const herdrWorktree = z.object({
  path: z.string(),
  label: z.string(),
  branch: text,
  is_bare: z.boolean(),
  is_detached: z.boolean(),
  is_linked_worktree: z.boolean(),
  is_prunable: z.boolean(),
  open_workspace_id: text,
});

export const screenRead = z.object({ pane_id: z.string(), text: z.string(), truncated: z.boolean() });

export type HerdrStatus = z.infer<typeof herdrStatus>;
export type HerdrAgentSession = z.infer<typeof herdrAgentSession>;
export type HerdrPane = z.infer<typeof herdrPane>;
export type HerdrAgent = z.infer<typeof herdrAgent>;
export type HerdrTab = z.infer<typeof herdrTab>;
export type HerdrWorkspace = z.infer<typeof herdrWorkspace>;
export type HerdrSnapshot = z.infer<typeof herdrSnapshot>;
export type ForegroundProcess = z.infer<typeof foregroundProcess>;
export type HerdrWorktree = z.infer<typeof herdrWorktree>;
