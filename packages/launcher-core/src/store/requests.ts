import { rmSync } from "node:fs";
import { join } from "node:path";
import { namesIn, writeJson } from "@shepherd/system/files";
import * as z from "zod/mini";
import { newId, readJsonOrSkip } from "./json.ts";
import { type InFolder, requestsFolder } from "./runs.ts";

const RequestBody = z.discriminatedUnion("type", [
  // `peer` is set on a message from an agent that is not above the child, which the run's state may not allow.
  z.object({ type: z.enum(["message", "help"]), text: z.string(), peer: z.optional(z.enum(["note", "steer"])) }),
  z.object({ type: z.enum(["cancel", "turn", "drain"]) }),
]);
export type RequestBody = z.infer<typeof RequestBody>;
const Request = z.intersection(z.object({ version: z.literal(1), id: z.string() }), RequestBody);
export type Request = z.infer<typeof Request>;

/** Only a run's supervisor changes it. Everyone else leaves a request, which survives the end of either process. */
export function leaveRequest(run: InFolder, body: RequestBody): string {
  const id = newId("request");
  writeJson(join(requestsFolder(run), `${id}.json`), { version: 1, id, ...body });
  return id;
}

export function pendingRequests(run: InFolder): Request[] {
  const folder = requestsFolder(run);
  return namesIn(folder, ".json").flatMap((name) => readJsonOrSkip(join(folder, name), Request) ?? []);
}

export const isPending = (run: InFolder, id: string) => pendingRequests(run).some((request) => request.id === id);

export function removeRequest(run: InFolder, id: string): void {
  rmSync(join(requestsFolder(run), `${id}.json`), { force: true });
}
