// The routes about any conversation on the machine, and the parts that such requests have in common.
import * as z from "zod";
import { Conversation, Message } from "./records.ts";
import { Scope } from "./scope.ts";

const text = z.string().min(1).max(4096);
const id = text.describe("Shepherd's id, the agent's own id or a unique prefix of it, or a ref");

/** Spread into each request that needs every conversation. */
export const waiting = {
  wait: z.boolean().default(true).describe("False answers at once, from what has been indexed so far"),
  env: z
    .record(text, z.string().max(4096))
    .optional()
    .describe("The caller's variables that move agents' homes. History takes in the folders that they name"),
};

export const indexing = z.boolean().describe("History is still being indexed, so the answer may lack something");

export const folder = z
  .string()
  .max(4096)
  .regex(/^\//, "must be an absolute path")
  .describe("Only conversations in this folder or below it");

/** Spread into each request for a page of messages. */
export const paging = {
  limit: z.int().min(1).max(500).default(20),
  before: text.optional(),
  after: text.optional(),
  full: z.boolean().default(false),
  masked: z.boolean().default(false).describe("With `full`: uncut, but with credentials masked"),
  notices: z.boolean().default(false),
};

export const MorePages = z.object({ before: z.boolean(), after: z.boolean() });

export const historyCalls = {
  "history/list": {
    request: z.object({
      agent: text.optional().describe("A kind"),
      folder: folder.optional(),
      since: z.iso.datetime().optional().describe("Only those with a message since then"),
      limit: paging.limit,
      before: id.optional().describe("The last conversation of the page before"),
      earlierThan: z
        .object({ id: text, updatedAt: z.iso.datetime().nullable() })
        .optional()
        .describe("In place of `before`, where that conversation is on another machine"),
      storedOnly: z.boolean().default(false).describe("Reads no log and never turns history on, as for completion"),
      ...waiting,
    }),
    response: z.object({
      conversations: z.array(Conversation),
      more: z.boolean(),
      indexing,
      unreadable: z.int().describe("Logs that could not be read"),
    }),
  },
  "history/read": {
    request: z.object({ id, ...paging, ...waiting }),
    response: z.object({
      conversation: z.object({ ...Conversation.shape, messages: z.array(Message) }),
      more: MorePages,
      subagents: z.array(Conversation).describe("Those that started during this page, 50 at most"),
      indexing,
    }),
  },
  "history/resume": {
    request: z.object({ id, ...waiting }),
    response: z.object({
      cwd: z.string().nullable().describe("Null if the log does not tell"),
      command: z.array(z.string()),
      env: z.record(z.string(), z.string()),
      conversation: Conversation.describe("The one that this resumes, which for a subagent is its parent"),
      warnings: z.array(z.string()),
      indexing,
    }),
  },
  "history/forget": {
    request: z.object({ id, ...waiting }),
    response: z.object({
      forgotten: z.string().describe("Its id"),
      related: z.array(z.string()).describe("The ids of its subagents and of its other logs, which went with it"),
      setAside: z
        .array(z.string())
        .describe("The paths of corrupt databases that were set aside, and may still hold it"),
      indexing,
    }),
  },
  export: {
    request: z.object({
      scope: Scope.default({}),
      target: text.describe("An agent as for `agent/get`, or a conversation as for `history/read`"),
      full: z.boolean().default(false).describe("Whole tool calls and results, and no masking"),
      ...waiting,
    }),
    response: z.object({ markdown: z.string(), indexing }),
  },
};
