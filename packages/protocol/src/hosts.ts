// The routes through which a client reaches the daemon of another machine.
import * as z from "zod";

const name = z.string().min(1).max(100);

/** Spread into each request that is passed on to a host. */
export const viaHost = {
  host: name,
  hurry: z.boolean().default(false).describe("Others are waiting: give up after a few seconds of silence"),
  isRetry: z
    .boolean()
    .default(false)
    .describe("Nobody has just asked: after a failure ssh is not run again at once, and a stopped daemon stays so"),
  agentSocket: z.string().max(4096).optional().describe("The caller's `SSH_AUTH_SOCK`"),
};

export const HostStatus = z.object({
  name: z.string(),
  destination: z.string(),
  path: z.string().nullable().describe("Of `shepherd` there, if it was given"),
  reachable: z.boolean(),
  message: z.string().nullable().describe("Why it is not reachable, and the fix"),
  version: z.string().nullable(),
  agents: z.int().nullable(),
  latencyMs: z.number().nullable(),
  clockAheadMs: z.number().nullable().describe("How far its clock is ahead of this machine's"),
});
export type HostStatus = z.infer<typeof HostStatus>;

export const hostCalls = {
  /** Asks each host how it is. It also closes the connection to any that has been removed. */
  "host/list": {
    request: z.object({ only: name.optional(), agentSocket: viaHost.agentSocket }),
    response: z.object({ hosts: z.array(HostStatus) }),
  },
  /** Answers as that route does there, once the answer has been checked and made safe to show. */
  "host/call": {
    request: z.object({ ...viaHost, route: name, request: z.record(z.string(), z.unknown()) }),
    response: z.record(z.string(), z.unknown()),
  },
};
