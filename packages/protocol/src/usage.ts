import * as z from "zod";
import { Usage } from "./records.ts";

export const UsageGrouping = z.enum(["day", "model", "agent", "folder", "conversation"]);
export type UsageGrouping = z.infer<typeof UsageGrouping>;

const UsageFigures = Usage.omit({ contextTokens: true, contextWindow: true })
  .extend({ unpricedTokens: z.int().nonnegative().describe("The tokens that `costUsd` leaves out") })
  .meta({ id: "UsageFigures" });

export const UsageReport = z.object({
  rows: z.array(
    z.object({
      key: z.string().describe("A date, a model, a kind, a folder or a conversation's id"),
      ...UsageFigures.shape,
    }),
  ),
  total: UsageFigures,
  unpricedModels: z.array(z.string()).describe("The models whose tokens have no cost"),
});
export type UsageReport = z.infer<typeof UsageReport>;
