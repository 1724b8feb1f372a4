import * as z from "zod";

const NotifyTest = z.object({
  toasts: z.array(
    z.object({
      session: z.string(),
      shown: z.boolean(),
      reason: z.string().describe("Herdr's word, such as `shown` or `disabled`, or the code of an error"),
    }),
  ),
  command: z
    .object({ failure: z.string().nullable(), stderr: z.string() })
    .nullable()
    .describe("Null when the config has no command"),
});
export type NotifyTest = z.infer<typeof NotifyTest>;

export const notifyCalls = {
  /** Turning on and testing both read the config's `notify` again. */
  notify: {
    request: z.object({ on: z.boolean().optional(), test: z.boolean().default(false) }),
    response: z.object({
      on: z.boolean(),
      hasCommand: z.boolean(),
      commandFailure: z
        .object({ at: z.iso.datetime(), message: z.string() })
        .nullable()
        .describe("How the command's latest run failed, if it did"),
      test: NotifyTest.optional(),
    }),
  },
};
