import { createHash } from "node:crypto";
import type { AgentKind } from "@shepherd/protocol";
import type { AgentLogs } from "./agent-logs.ts";
import { claudeLogs } from "./claude/read.ts";
import { claudeLocator } from "./claude/locate.ts";
import { codexLogs } from "./codex/read.ts";
import { codexLocator } from "./codex/locate.ts";
import { geminiLogs } from "./gemini/read.ts";
import { geminiLocator } from "./gemini/locate.ts";
import type { LogLocation, LogReader } from "./model.ts";
import { openCodeLogs } from "./opencode/read.ts";
import { opencodeLocator } from "./opencode/locate.ts";
import { piLogs } from "./pi/read.ts";
import { piLocator } from "./pi/locate.ts";
import type { Locator } from "./shared/locate/locator.ts";
import type { Preview } from "./shared/tail/preview.ts";

/** Every agent whose logs Shepherd reads. */
export const AGENTS: Record<AgentKind, { logs: AgentLogs; locator: Locator }> = {
  claude: { logs: claudeLogs, locator: claudeLocator },
  codex: { logs: codexLogs, locator: codexLocator },
  gemini: { logs: geminiLogs, locator: geminiLocator },
  opencode: { logs: openCodeLogs, locator: opencodeLocator },
  pi: { logs: piLogs, locator: piLocator },
};

/** Follows a log from a checkpoint that its reader gave, or from the start. */
export function openLog(location: LogLocation, checkpoint: string | null): LogReader {
  return AGENTS[location.kind].logs.open(location, checkpoint);
}

/** The end of a log, read without the rest. Null where that cannot be done. */
export async function previewLog(location: LogLocation): Promise<Preview | null> {
  return (await AGENTS[location.kind].logs.preview?.(location)) ?? null;
}

/** Nine characters that name a conversation's log, wherever its agent moves it. */
export function logKey(location: LogLocation): string {
  const identity = AGENTS[location.kind].logs.identity?.(location) ?? location.path;
  const hash = createHash("sha256").update(`${location.kind} ${identity}`).digest().readUIntBE(0, 6);
  return (hash % 36 ** 9).toString(36).padStart(9, "0");
}
