import * as z from "zod";

const text = z.string().nullable();

export const Conversation = z.object({ kind: z.string(), sessionId: z.string(), log: z.string() });
export type Conversation = z.infer<typeof Conversation>;

/** A conversation from history, with the variables under which its agent finds it. */
export interface Resumed {
  conversation: Conversation;
  env: Record<string, string>;
}

/** One agent to try for a run: a profile, or the kind and model that were asked for. */
export const AgentChoice = z.object({
  profile: text,
  kind: z.string(),
  model: text,
  thinking: text,
  env: z.record(z.string(), z.string()),
  args: z.array(z.string()),
});
export type AgentChoice = z.infer<typeof AgentChoice>;

/** The most that a run may use. A turn is one reply of the model. */
export const Budget = z
  .strictObject({ turns: z.int().positive(), tokens: z.number().positive(), usd: z.number().positive() })
  .partial();
export type Budget = z.infer<typeof Budget>;

/** A run's resolved settings: `spec.json`. Profiles may contain secrets, so none of this goes into its status. */
export const Spec = z.object({
  version: z.literal(1),
  candidates: z.array(AgentChoice),
  role: text,
  roleText: z.string().describe("With the text of its skills"),
  tools: z.array(z.string()).nullable(),
  denyTools: z.array(z.string()),
  readOnly: z.boolean(),
  spawn: z.boolean(),
  spawnSelf: z.boolean(),
  watchdog: z.boolean(),
  setup: z.string().optional().describe("The command that prepares a new worktree"),
  check: text,
  retries: z.int(),
  timeoutMs: z.number().nullable(),
  budget: Budget.optional(),
  keep: z.boolean(),
  fork: Conversation.nullable(),
  resume: Conversation.nullable(),
  subfolder: z.string().describe("Where in its worktree it starts"),
  limits: z.object({ startup: z.number(), stall: z.number(), check: z.number() }),
});
export type Spec = z.infer<typeof Spec>;
