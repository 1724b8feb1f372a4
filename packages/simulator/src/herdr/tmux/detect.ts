import { basename } from "node:path";
import type { ForegroundProcess } from "@shepherd/herdr";
import { profiles } from "../../real/profile.ts";
import { isAgentKind } from "../agents.ts";
import type { AgentState } from "../model.ts";

const INTERPRETER = /^(node|bun|sh|bash|dash|python3?)$/;

function kindOfPackage(script: string): string | undefined {
  for (const [kind, { releases }] of profiles()) {
    if (Object.values(releases).some((release) => script.includes(`/${release.package}/`))) return kind;
  }
  return undefined;
}

/** Recognises an agent by its program's name or, under an interpreter, by its script's name or package. */
export function agentKindOf(processes: ForegroundProcess[]): string | undefined {
  for (const { name, argv: [program = "", ...args] = [] } of processes) {
    const script = (INTERPRETER.test(basename(program)) && args.find((arg) => !arg.startsWith("-"))) || "";
    const names = [name, program, script].map((path) =>
      basename(path).replace(/^\.|(-code)?(\.(exe|[cm]?[jt]s))?$/g, ""),
    );
    const kind = names.find(isAgentKind) ?? kindOfPackage(script);
    if (kind) return kind;
  }
  return undefined;
}

const SPINNER_TITLE = /(^| )[⠁-⣿◐-◓] /u;

/** As in Herdr, the rules see the title and the screen together, and an agent that matches none is idle. */
export function stateOnScreen(kind: string, title: string, screen: string): AgentState {
  const rules = profiles().get(kind)?.screen;
  const shown = `${title}\n${screen}`;
  if (rules?.blocked?.test(shown)) return "blocked";
  return SPINNER_TITLE.test(title) || rules?.working.test(shown) ? "working" : "idle";
}
