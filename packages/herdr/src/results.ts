import * as z from "zod/mini";
import type { HerdrParams } from "./params.ts";
import {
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

/** A result with a single payload reads as that payload. */
const only = <T extends z.ZodMiniType>(key: string, payload: T) =>
  z.pipe(
    z.object({ [key]: payload }),
    z.transform((result) => (result as Record<string, unknown>)[key] as z.output<T>),
  );

const nothing = z.transform((): void => undefined);
const workspace = only("workspace", herdrWorkspace);
const tab = only("tab", herdrTab);
const pane = only("pane", herdrPane);
const agent = only("agent", herdrAgent);
const read = only("read", screenRead);
const view = z.object({ active: z.boolean(), source: maybe(z.string()), label: maybe(z.string()) });
const opened = { workspace: herdrWorkspace, tab: herdrTab, root_pane: herdrPane };
const rect = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

export const results = {
  ping: z.object({ version: z.string(), protocol: z.number() }),
  "server.stop": nothing,
  "server.live_handoff": nothing,
  "session.snapshot": only("snapshot", herdrSnapshot),
  "notification.show": z.object({ shown: z.boolean(), reason: z.string() }),

  "workspace.list": only("workspaces", z.array(herdrWorkspace)),
  "workspace.get": workspace,
  "workspace.create": z.object(opened),
  "workspace.rename": workspace,
  "workspace.focus": workspace,
  "workspace.close": nothing,
  "workspace.report_metadata": nothing,

  "tab.list": only("tabs", z.array(herdrTab)),
  "tab.get": tab,
  "tab.create": z.object({ tab: herdrTab, root_pane: herdrPane }),
  "tab.rename": tab,
  "tab.focus": tab,
  "tab.close": nothing,

  "pane.list": only("panes", z.array(herdrPane)),
  "pane.get": pane,
  "pane.current": pane,
  "pane.process_info": only("process_info", processInfo),
  "pane.layout": only("layout", z.object({ area: rect, panes: z.array(z.object({ pane_id: z.string(), rect })) })),
  "pane.split": pane,
  "pane.move": only("move_result", z.object({ changed: z.boolean(), previous_pane_id: z.string(), pane: herdrPane })),
  "pane.rename": pane,
  "pane.focus": pane,
  "pane.close": nothing,
  "pane.read": read,
  "pane.send_text": nothing,
  "pane.send_keys": nothing,
  "pane.send_input": nothing,
  "pane.report_metadata": nothing,
  "pane.report_agent": nothing,
  "pane.report_agent_session": nothing,
  "pane.release_agent": nothing,

  "agent.list": only("agents", z.array(herdrAgent)),
  "agent.get": agent,
  "agent.start": z.object({ agent: herdrAgent, argv: z.array(z.string()) }),
  "agent.prompt": agent,
  "agent.wait": agent,
  "agent.send_keys": nothing,
  "agent.read": read,
  "agent.rename": agent,
  "agent.focus": agent,
  "agent.view.set": view,
  "agent.view.clear": view,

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
  "worktree.create": z.object({ ...opened, worktree: herdrWorktree }),
  "worktree.open": z.object({ ...opened, worktree: herdrWorktree, already_open: z.boolean() }),
  "worktree.remove": z.object({ workspace_id: z.string(), path: z.string(), forced: z.boolean() }),
} satisfies Record<keyof HerdrParams, z.ZodMiniType>;

export type HerdrMethod = keyof HerdrParams;
export type HerdrResult<M extends HerdrMethod> = z.output<(typeof results)[M]>;
