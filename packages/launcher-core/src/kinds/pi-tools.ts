import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { allows, checkEffects, type Effects, type Rights, unmatchedNotice } from "../rules/rights.ts";

const LAUNCHER_TOOLS = ["delegate", "agents", "message"];
/** These are off by default, and do nothing that the shell cannot. */
const SEARCH_TOOLS = ["grep", "find", "ls"];

/** Takes tools away from those that the user's own settings and extensions give a Pi child. */
export function narrowTools(pi: ExtensionAPI, { tools, denyTools }: Omit<Rights, "readOnly">): void {
  const limits = {
    tools: tools && [...tools, ...LAUNCHER_TOOLS],
    denyTools: denyTools.includes("bash") ? [...denyTools, "powershell"] : denyTools,
  };
  const isAllowed = (tool: string) => allows(limits, tool);

  // Before each turn, since an extension may add or activate a tool at any time.
  pi.on("before_agent_start", () => {
    const active = pi.getActiveTools();
    const searches = tools && active.includes("bash") ? SEARCH_TOOLS : [];
    const narrowed = [...new Set([...active, ...searches])].filter(isAllowed);
    if (narrowed.join() !== active.join()) pi.setActiveTools(narrowed);
  });

  // A script can call a tool that is not active.
  pi.on("tool_call", ({ toolName, input }) => {
    if (!isAllowed(toolName)) return { block: true, reason: `This agent may not use ${toolName}.` };
    // The launcher knows our restrictions, but not those of the user's own settings.
    if (toolName === "delegate")
      checkEffects({ tools: pi.getActiveTools(), denyTools: [], readOnly: false }, input as Effects);
    return undefined;
  });

  // This comes after every extension's `session_start`. MCP servers connect later still.
  pi.on("resources_discover", (_event, { ui }) => {
    const names = pi.getAllTools().map(({ name }) => name);
    const unmatched = denyTools.filter((tool) => !names.includes(tool) && !/^mcp__|\*/.test(tool));
    if (unmatched.length > 0) ui.notify(unmatched.map(unmatchedNotice).join("\n"), "warning");
  });
}
