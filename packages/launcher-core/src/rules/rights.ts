import { ShepherdError } from "@shepherd/base/errors";
import type { Spec } from "../records/spec.ts";

export type Rights = Pick<Spec, "tools" | "denyTools" | "readOnly">;
type Restriction = { [Key in keyof Rights]?: Rights[Key] | undefined };

export interface ToolNames {
  builtIn: string[];
  /** What the name of any other tool looks like, such as an extension's. */
  others: RegExp;
}

const SHARED = /^(read|bash|edit|write|grep|glob|find|ls)$/i;

/** The tools that Claude Code and Pi both have go by Pi's names, so that one role serves both. */
const sharedName = (tool: string) => (SHARED.test(tool) ? tool.toLowerCase().replace("glob", "find") : tool);

/** Whether the list names the tool. `*` stands for any text. */
function lists(list: string[], tool: string): boolean {
  const patternOf = (name: string) => name.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*");
  return list.some((name) => new RegExp(`^${patternOf(sharedName(name))}$`).test(sharedName(tool)));
}

export function allows({ tools, denyTools }: Omit<Rights, "readOnly">, tool: string): boolean {
  return (!tools || lists(tools, tool)) && !lists(denyTools, tool);
}

/** What is left when every one of the restrictions holds. */
export function intersect(restrictions: Restriction[]): Rights {
  const toolLists = restrictions.flatMap(({ tools }) => (tools ? [tools] : []));
  const common = toolLists.flat().filter((tool) => toolLists.every((list) => lists(list, tool)));
  return {
    tools: toolLists.length > 0 ? [...new Set(common.map(sharedName))] : null,
    denyTools: [...new Set(restrictions.flatMap(({ denyTools = [] }) => denyTools.map(sharedName)))],
    readOnly: restrictions.some(({ readOnly }) => readOnly),
  };
}

/** What the launcher itself can be asked to do, outside any agent's limits. */
export type Effects = { [Key in "check" | "output" | "worktree"]?: string | undefined };

const TOOL_NEEDED = { check: "bash", output: "write", worktree: "write" } as const;

/** The launcher does nothing for a child that the child may not do itself. */
export function checkEffects(rights: Rights, effects: Effects): void {
  for (const [option, tool] of Object.entries(TOOL_NEEDED)) {
    if (effects[option as keyof Effects] === undefined) continue;
    // A command that is denied by pattern, as in `Bash(git push *)`, could be given as a check.
    const partlyDenied = rights.denyTools.some((name) => name.toLowerCase().startsWith(`${tool}(`));
    if (!rights.readOnly && !partlyDenied && allows(rights, tool)) continue;
    const why = rights.readOnly ? "is read-only" : `may not use ${tool} freely`;
    throw new ShepherdError("not_allowed", `This agent ${why}, so it cannot use --${option}. Leave that out.`);
  }
}

/** One letter wrong, missing, added, or swapped with the next. */
export function isTypoOf(typed: string, name: string): boolean {
  const [a, b] = [typed.toLowerCase(), name.toLowerCase()];
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [restA, restB] = [a.slice(at), b.slice(at)];
  const swapped = restA.charAt(1) + restA.charAt(0) + restA.slice(2);
  return a !== b && ([restA.slice(1), swapped].includes(restB) || [restA, restA.slice(1)].includes(restB.slice(1)));
}

/** Claude Code's words for a name that it was told to deny but does not know. A Pi child says the same. */
export const unmatchedNotice = (tool: string) => `Deny rule ${tool} matches no tool`;
