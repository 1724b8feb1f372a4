import { USAGE_GROUPINGS } from "@shepherd/base/quantities";
import * as z from "zod";
import { folder, indexing, waiting } from "./history.ts";
import { Usage } from "./records.ts";

export const UsageGrouping = z.enum(USAGE_GROUPINGS);
export type UsageGrouping = z.infer<typeof UsageGrouping>;

const UsageFigures = Usage.omit({ contextTokens: true, contextWindow: true })
  .extend({ unpricedTokens: z.int().nonnegative().describe("The tokens that `costUsd` leaves out") })
  .meta({ id: "UsageFigures" });

export const UsageReport = z.object({
  rows: z.array(
    z.object({
      key: z.string().describe("A date, a model, a kind, a folder or a conversation's id"),
      ...UsageFigures.shape,
      title: z.string().nullable().optional().describe("Of a conversation, given with `limit`; or its first prompt"),
    }),
  ),
  total: UsageFigures,
  unpricedModels: z.array(z.string()).describe("The models whose tokens have no cost"),
  omitted: z.int().describe("The rows that `limit` left out. The total includes them"),
});
export type UsageReport = z.infer<typeof UsageReport>;

export const usageCalls = {
  usage: {
    request: z.object({
      by: UsageGrouping.default("day"),
      since: z.iso.datetime().optional(),
      until: z.iso.datetime().optional().describe("Only replies before this time"),
      folder: folder.optional(),
      agent: z.string().min(1).max(100).optional().describe("A kind"),
      timeZone: z
        .string()
        .min(1)
        .max(100)
        .optional()
        .describe("Of the days, as a name or an offset. The daemon's by default"),
      limit: z.int().min(1).max(500).optional().describe("Only the latest days, or the dearest of other rows"),
      ...waiting,
    }),
    response: UsageReport.extend({ indexing }),
  },
};
