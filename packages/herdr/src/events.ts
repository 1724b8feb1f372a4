import * as z from "zod/mini";
import { type HerdrStatus, herdrPane, herdrStatus, herdrTab, herdrWorkspace, maybe } from "./schemas.ts";

/** The protocol that introduced each lifecycle event. One unknown type fails a whole subscription. */
const LIFECYCLE_SINCE = {
  "workspace.created": 14,
  "workspace.updated": 14,
  "workspace.renamed": 14,
  "workspace.closed": 14,
  "workspace.focused": 14,
  "worktree.created": 14,
  "worktree.opened": 14,
  "worktree.removed": 14,
  "tab.created": 14,
  "tab.closed": 14,
  "tab.renamed": 14,
  "tab.focused": 14,
  "pane.created": 14,
  "pane.closed": 14,
  "pane.exited": 14,
  "pane.moved": 14,
  "pane.focused": 14,
  "pane.agent_detected": 14,
  "layout.updated": 16,
  // These two came with 0.7.4, which shares protocol 16 with releases that refuse them.
  "pane.updated": 17,
  "workspace.metadata_updated": 17,
} as const;

export type LifecycleEventName = keyof typeof LIFECYCLE_SINCE;

export type HerdrSubscription =
  { type: LifecycleEventName } | { type: "pane.agent_status_changed"; pane_id: string; agent_status?: HerdrStatus };

/** Subscriptions to those of `names` that a server of this protocol accepts. */
export function lifecycleSubscriptions(protocol: number, names: readonly LifecycleEventName[]): HerdrSubscription[] {
  return names.filter((name) => LIFECYCLE_SINCE[name] <= protocol).map((type) => ({ type }));
}

const text = maybe(z.string());

export const herdrEvent = z.object({
  /** Always the dotted name that was subscribed to, such as `pane.agent_detected`. */
  event: z.pipe(
    z.string(),
    z.transform((name) => (name.includes(".") ? name : name.replace("_", "."))),
  ),
  data: z.object({
    pane_id: text,
    tab_id: text,
    workspace_id: text,
    previous_pane_id: text,
    previous_tab_id: text,
    previous_workspace_id: text,
    pane: maybe(herdrPane),
    tab: maybe(herdrTab),
    workspace: maybe(herdrWorkspace),
    label: text,
    agent: text,
    agent_status: z.optional(herdrStatus),
    released: maybe(z.boolean()),
    final_status: z.optional(herdrStatus),
  }),
});

export type HerdrEvent = z.infer<typeof herdrEvent>;
