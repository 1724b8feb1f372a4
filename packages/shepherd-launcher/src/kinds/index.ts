import type { AgentKind } from "@shepherd/protocol/records";
import type { Editor } from "../rules/paste.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import type { Kind } from "./kind.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";

/** In the order in which one is chosen when nothing names a kind. */
export const KINDS: Record<AgentKind, Kind> = { claude, codex, pi, gemini, opencode };

/** Herdr knows more kinds than the launcher starts. */
export function editorOf(kind: string): Editor {
  const keepsTabs = Object.entries(KINDS).some(([name, { keepsTabs }]) => name === kind && keepsTabs);
  return { keepsTabs, attaches: kind === "claude" };
}
