import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { namesIn, newId, readJsonIfSound, writeJson } from "./files.ts";
import { type Located, requestsFolder } from "./runs.ts";

const Request = z.intersection(
  z.object({ version: z.literal(1), id: z.string() }),
  z.discriminatedUnion("type", [
    z.object({ type: z.enum(["message", "help"]), text: z.string() }),
    z.object({ type: z.enum(["cancel", "turn", "drain"]) }),
  ]),
);
export type Request = z.infer<typeof Request>;
export type Ask = { type: "message" | "help"; text: string } | { type: "cancel" | "turn" | "drain" };

/** Only a run's supervisor changes it; everyone else leaves a request, which outlasts both of them. */
export function leaveRequest(run: Located, ask: Ask): string {
  const id = newId("request");
  writeJson(join(requestsFolder(run), `${id}.json`), { version: 1, id, ...ask });
  return id;
}

export function pendingRequests(run: Located): Request[] {
  const folder = requestsFolder(run);
  return namesIn(folder, ".json").flatMap((name) => readJsonIfSound(join(folder, name), Request) ?? []);
}

export function removeRequest(run: Located, id: string): void {
  rmSync(join(requestsFolder(run), `${id}.json`), { force: true });
}
