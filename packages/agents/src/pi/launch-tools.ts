import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { allows, assertMayCause, type Rights, type SideEffects } from "../shared/launch/rights.ts";

export const LAUNCHER_TOOLS = ["delegate", "agents", "message"];
/** These are off by default, and do nothing that the shell cannot. */
const SEARCH_TOOLS = ["grep", "find", "ls"];

export const unknownNotice = (tool: string) => `Deny rule ${tool} matches no tool`;

/** Takes tools away from those that the user's own settings and extensions give a Pi child. */
export function narrowTools(pi: ExtensionAPI, { tools, denyTools }: Omit<Rights, "readOnly">): void {
  const limits = {
    tools: tools && [...tools, ...LAUNCHER_TOOLS],
    denyTools: denyTools.includes("bash") ? [...denyTools, "powershell"] : denyTools,
  };
  const isAllowed = (tool: string) => allows(limits, tool);

  // This is done before each turn, since an extension may add or activate a tool at any time.
  pi.on("before_agent_start", () => {
    const active = pi.getActiveTools();
    const searches = tools && active.includes("bash") ? SEARCH_TOOLS : [];
    const narrowed = [...new Set([...active, ...searches])].filter(isAllowed);
    if (narrowed.join() !== active.join()) pi.setActiveTools(narrowed);
  });

  // Deactivating a tool is not enough, because a script can still call it.
  pi.on("tool_call", ({ toolName, input }) => {
    if (!isAllowed(toolName)) return { block: true, reason: `This agent may not use ${toolName}.` };
    // The launcher knows our restrictions, but not those of the user's own settings.
    if (toolName === "delegate")
      assertMayCause({ tools: pi.getActiveTools(), denyTools: [], readOnly: false }, input as SideEffects);
    return undefined;
  });

  // This event follows every extension's `session_start`, so their tools exist. MCP servers connect later still.
  pi.on("resources_discover", (_event, { ui }) => {
    const names = pi.getAllTools().map(({ name }) => name);
    const unmatched = denyTools.filter((tool) => !names.includes(tool) && !/^mcp__|\*/.test(tool));
    if (unmatched.length > 0) ui.notify(unmatched.map(unknownNotice).join("\n"), "warning");
  });
}
