import * as z from "zod";

const label = z.string().min(1).max(4096);

/** What a process's environment says about the pane that it runs in. The daemon checks it against Herdr. */
export const Caller = z
  .object({
    socketPath: label,
    paneId: label.optional(),
    workspaceId: label.optional(),
    sessionId: label
      .optional()
      .describe(
        "The calling agent's own id for its conversation. It outranks the pane, whose variables may be another's",
      ),
    codexThreadId: label.optional().describe("The earlier name of `sessionId`"),
  })
  .transform(({ codexThreadId, ...caller }) => (codexThreadId ? { sessionId: codexThreadId, ...caller } : caller));
export type Caller = z.infer<typeof Caller>;

/** The scope flags. With none of them, the caller's own session and current workspace. */
export const Scope = z
  .object({
    all: z.boolean().optional(),
    session: label.optional(),
    workspace: label.optional(),
    caller: Caller.optional(),
  })
  .meta({ id: "Scope" });
export type Scope = z.infer<typeof Scope>;
