import { rmSync } from "node:fs";
import { join } from "node:path";
import { namesIn, writeJson } from "@shepherd/system/files";
import * as z from "zod/mini";
import { newId, readJsonOrSkip } from "./json.ts";
import { type InFolder, requestsFolder } from "./runs.ts";

const Request = z.intersection(
  z.object({ version: z.literal(1), id: z.string() }),
  z.discriminatedUnion("type", [
    z.object({ type: z.enum(["message", "help"]), text: z.string() }),
    z.object({ type: z.enum(["cancel", "turn", "drain"]) }),
  ]),
);
export type Request = z.infer<typeof Request>;
export type RequestBody = { type: "message" | "help"; text: string } | { type: "cancel" | "turn" | "drain" };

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
