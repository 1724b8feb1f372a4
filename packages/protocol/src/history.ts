// The parts that requests about all of history have in common.
import * as z from "zod";

/** Spread into each request that needs every conversation. */
export const waiting = {
  wait: z.boolean().default(true).describe("False answers at once, from what has been indexed so far"),
};

export const indexing = z.boolean().describe("History is still being indexed, so the answer may lack something");

export const folder = z
  .string()
  .max(4096)
  .regex(/^\//, "must be an absolute path")
  .describe("Only conversations in this folder or below it");
