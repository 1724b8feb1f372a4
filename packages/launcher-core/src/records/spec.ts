import { AgentKind } from "@shepherd/protocol/records";
import * as z from "zod";
import { Conversation } from "../settings/schemas.ts";

const text = z.string().nullable();

/** One way to start the child. */
export const Candidate = z.object({
  profile: text,
  kind: AgentKind,
  model: text,
  thinking: text,
  env: z.record(z.string(), z.string()),
  args: z.array(z.string()),
});
export type Candidate = z.infer<typeof Candidate>;

/** A run's settled settings: `spec.json`. Profiles may hold secrets, so none of this goes into its status. */
export const Spec = z.object({
  version: z.literal(1),
  candidates: z.array(Candidate),
  role: text,
  roleText: z.string().describe("With the text of its skills"),
  tools: z.array(z.string()).nullable(),
  denyTools: z.array(z.string()),
  readOnly: z.boolean(),
  spawn: z.boolean(),
  spawnSelf: z.boolean(),
  watchdog: z.boolean(),
  check: text,
  retries: z.int(),
  timeoutMs: z.number().nullable(),
  keep: z.boolean(),
  fork: Conversation.nullable(),
  resume: Conversation.nullable(),
  subfolder: z.string().describe("Where in its worktree it starts"),
  limits: z.object({ startup: z.number(), stall: z.number(), check: z.number() }),
});
export type Spec = z.infer<typeof Spec>;
