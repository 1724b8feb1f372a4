// Reads the log of any kind of agent. A kind's reader is loaded when its first log is read.
import { createHash } from "node:crypto";
import { ShepherdError } from "@shepherd/base/errors";
import type { AgentLogs } from "./agent-logs.ts";
import { descriptorOf } from "./kinds.ts";
import type { LogLocation, LogReader } from "./model.ts";
import type { Preview } from "./shared/tail/preview.ts";

export async function logsOf(kind: string): Promise<AgentLogs> {
  const descriptor = descriptorOf(kind);
  if (!descriptor)
    throw new ShepherdError("unknown_format", `This release of Shepherd cannot read the logs of ${kind}.`);
  return descriptor.read();
}

/** Follows a log from a checkpoint that its reader gave, or from the start. */
export async function openLog(location: LogLocation, checkpoint: string | null): Promise<LogReader> {
  return (await logsOf(location.kind)).open(location, checkpoint);
}

/** The end of a log, read without the rest. Null where that cannot be done. */
export async function previewLog(location: LogLocation, messages?: number): Promise<Preview | null> {
  return (await (await logsOf(location.kind)).preview?.(location, messages)) ?? null;
}

/** Nine characters that name a conversation's log, wherever its agent moves it. */
export function logKey(location: LogLocation): string {
  const identity = descriptorOf(location.kind)?.logIdentity?.(location) ?? location.path;
  const hash = createHash("sha256").update(`${location.kind} ${identity}`).digest().readUIntBE(0, 6);
  return (hash % 36 ** 9).toString(36).padStart(9, "0");
}
