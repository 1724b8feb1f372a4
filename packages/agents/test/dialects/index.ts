import { join } from "node:path";
import { jsonLines, put } from "../support/scratch.ts";
import { BACKGROUND } from "./background.ts";
import { CLAUDE } from "./claude.ts";
import { CLAUDE_CHAIN } from "./claude-chain.ts";
import { CLAUDE_INPUT } from "./claude-input.ts";
import { CODEX } from "./codex.ts";
import { CODEX_RELEASES } from "./codex-releases.ts";
import { COPILOT } from "./copilot.ts";
import { GEMINI } from "./gemini.ts";
import { GROK } from "./grok.ts";
import { KIMI } from "./kimi.ts";
import { OMP } from "./omp.ts";
import { PI } from "./pi.ts";
import { QWEN } from "./qwen.ts";
import { SPENDING } from "./spending.ts";

/** Small line logs in every dialect, each with what it must read as. */
export const DIALECTS = [
  ...CLAUDE,
  ...CLAUDE_CHAIN,
  ...CLAUDE_INPUT,
  ...CODEX,
  ...CODEX_RELEASES,
  ...GEMINI,
  ...PI,
  ...QWEN,
  ...OMP,
  ...KIMI,
  ...GROK,
  ...COPILOT,
  ...SPENDING,
  ...BACKGROUND,
];

/** Writes a fixture under `home`, with `content` in its log, and returns where that is. */
export function install(fixture, home, content = jsonLines(fixture.records)) {
  for (const [path, other] of Object.entries(fixture.others ?? {}))
    put(join(home, path), typeof other === "string" ? other : jsonLines(other));
  return { kind: fixture.kind, path: put(join(home, fixture.log), content), sessionId: null };
}
