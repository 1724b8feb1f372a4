import { basename } from "node:path";
import type { ForegroundProcess } from "@shepherd/herdr";
import { AGENT_KINDS } from "../agents.ts";
import type { AgentState } from "../model.ts";

const INTERPRETER = /^(node|bun|sh|bash|dash|python3?)$/;
const PACKAGE_FOLDERS = { "pi-coding-agent": "pi", "gemini-cli": "gemini", "claude-code": "claude" };

/** By the program's name or, under an interpreter, its script's. */
export function agentKindOf(processes: ForegroundProcess[]): string | undefined {
  for (const { name, argv: [program = "", ...args] = [] } of processes) {
    const script = (INTERPRETER.test(basename(program)) && args.find((arg) => !arg.startsWith("-"))) || "";
    const names = [name, program, script].map((path) => basename(path).replace(/^\.|\.(exe|[cm]?[jt]s)$/g, ""));
    const kind =
      names.find((it) => AGENT_KINDS.includes(it)) ??
      Object.entries(PACKAGE_FOLDERS).find(([folder]) => script.includes(`/${folder}/`))?.[1];
    if (kind) return kind;
  }
  return undefined;
}

const SPINNER_TITLE = /(^| )[⠁-⣿◐-◓] /u;

/** Tried on the title and the screen together. As in Herdr, whatever matches no rule is idle. */
const RULES: Record<string, { blocked?: RegExp; working: RegExp }> = {
  claude: { blocked: /❯ *\d\. .*esc to cancel|enter to confirm.*esc to cancel/is, working: /esc to interrupt/i },
  codex: {
    blocked: /Action Required|enter to confirm or esc|enter to submit|Do you trust/i,
    working: /esc to interrupt/,
  },
  gemini: { blocked: /Allow execution|Apply this change|Do you want to proceed/, working: /esc to cancel/i },
  opencode: { blocked: /Permission required|esc dismiss/, working: /esc (again to )?interrupt|[■⬝]{4}/ },
  pi: { working: /Working(\.\.\.| ─)/ },
};

export function stateOnScreen(kind: string, title: string, screen: string): AgentState {
  const rules = RULES[kind];
  const shown = `${title}\n${screen}`;
  if (rules?.blocked?.test(shown)) return "blocked";
  return SPINNER_TITLE.test(title) || rules?.working.test(shown) ? "working" : "idle";
}
