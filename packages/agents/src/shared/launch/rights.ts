import { ShepherdError } from "@shepherd/base/errors";

/** What a child may do. */
export interface Rights {
  /** The only tools that it gets, or null for all that the user's settings give it. */
  tools: string[] | null;
  denyTools: string[];
  readOnly: boolean;
}

type Restriction = { [Key in keyof Rights]?: Rights[Key] | undefined };

const SHARED = /^(read|bash|edit|write|grep|glob|find|ls)$/i;

/** Tools that most agents have go by one name, so that one role can serve several kinds. */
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

/** Options that make the launcher itself run or write something, outside any agent's limits. */
export type SideEffects = { [Key in "setup" | "check" | "output" | "worktree"]?: string | undefined };

const TOOL_NEEDED = { setup: "bash", check: "bash", output: "write", worktree: "write" } as const;

/** Throws if a child asks the launcher to do what the child may not do itself. */
export function assertMayCause(rights: Rights, effects: SideEffects): void {
  for (const [option, tool] of Object.entries(TOOL_NEEDED)) {
    if (effects[option as keyof SideEffects] === undefined) continue;
    // A command that is denied by pattern, as in `Bash(git push *)`, could otherwise be given as a check.
    const partlyDenied = rights.denyTools.some((name) => name.toLowerCase().startsWith(`${tool}(`));
    if (!rights.readOnly && !partlyDenied && allows(rights, tool)) continue;
    const why = rights.readOnly ? "is read-only" : `may not use ${tool} freely`;
    throw new ShepherdError("not_allowed", `This agent ${why}, so it cannot use the option ${option}. Leave that out.`);
  }
}
