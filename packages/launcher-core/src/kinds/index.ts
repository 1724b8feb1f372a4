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

const BUILT_IN_TOOLS = Object.values(KINDS).flatMap(({ tools }) => tools?.builtIn ?? []);

/** One role may serve several kinds, so a tool of any of them is no mistake. */
export const isKnownTool = (name: string) => BUILT_IN_TOOLS.some((tool) => tool.toLowerCase() === name.toLowerCase());

/** Herdr knows more kinds than the launcher starts. */
export function editorOf(kind: string): Editor {
  return Object.entries(KINDS).find(([name]) => name === kind)?.[1].editor ?? { keepsTabs: false, draft: () => "" };
}
