// The routes that tell what agents did.
import * as z from "zod";
import { indexing, waiting } from "./history.ts";
import { Agent, AgentSummary, OutcomeKind, Usage } from "./records.ts";
import { Scope } from "./scope.ts";

const text = z.string().min(1).max(4096);
const timestamp = z.iso.datetime();
const count = z.int().nonnegative();

export const ChangedFile = z
  .object({
    path: z.string(),
    added: count,
    removed: count,
    at: timestamp.describe("Of the latest edit"),
    ref: z.string().describe("The message that reports the latest edit"),
    conversationIds: z.array(z.string()),
    agents: z.array(AgentSummary),
    agentNames: z.array(z.string()).optional().describe("Only with `brief`: each one's name, or else its pane's id"),
    conflict: z.boolean().describe("Two live agents changed it within 30 minutes of each other"),
  })
  .meta({ id: "ChangedFile" });
export type ChangedFile = z.infer<typeof ChangedFile>;

export const DigestTurn = z.object({
  prompt: z.string().nullable().describe("Null when something else began it, such as a background command's end"),
  outcome: z.enum([...OutcomeKind.options, "working"]),
  text: z.string().nullable().describe("The answer, the error or the question; while it works, its latest words"),
  at: timestamp.describe("When it ended or was blocked; while it works, when it began"),
  ref: z.string().nullable(),
});
export type DigestTurn = z.infer<typeof DigestTurn>;

export const DigestEntry = z.object({
  agent: Agent,
  turns: z.array(DigestTurn).describe("Oldest first, and at most the latest 100"),
  earlierTurns: count.describe("How many more there were"),
  files: z.array(ChangedFile),
  usage: Usage.nullable().describe("Within the period, subagents included"),
});
export type DigestEntry = z.infer<typeof DigestEntry>;

const brief = z.boolean().default(false).describe("Leaves each file's `agents` empty, which is most of the reply");

export const activityCalls = {
  files: {
    request: z.object({
      scope: Scope.default({}),
      target: text.optional().describe("One agent, or one conversation"),
      history: z.boolean().default(false).describe("Every conversation, whatever the scope"),
      path: text.optional().describe("Only paths that contain this, in any letter case"),
      since: timestamp.optional(),
      limit: z.int().min(1).optional(),
      brief,
      ...waiting,
    }),
    response: z.object({
      files: z.array(ChangedFile).describe("The latest to have been changed come first"),
      more: z.boolean(),
      indexing,
    }),
  },
  digest: {
    request: z.object({
      scope: Scope.default({}),
      since: timestamp.optional().describe("Eight hours ago by default"),
      brief,
    }),
    response: z.object({
      since: timestamp,
      agents: z.array(DigestEntry).describe("Those that need the person come first"),
    }),
  },
};
