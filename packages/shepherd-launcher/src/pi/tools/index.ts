import type { ToolDefinition } from "@mariozechner/pi-coding-agent";
import type { Environment } from "@shepherd/base/environment";
import type { Family } from "../group-watcher.ts";
import { agentsTool, readingAgentsTool } from "./agents.ts";
import { childDelegateTool, delegateTool } from "./delegate.ts";
import { messageTool } from "./message.ts";
import { definitionOf } from "./tool.ts";

export function toolsFor(env: Environment, family: Family): ToolDefinition[] {
  const isChild = Boolean(env.SHEPHERD_LAUNCH_CHILD);
  const message = definitionOf(messageTool(isChild), family);
  if (env.SHEPHERD_LAUNCH_SPAWN === "0") return [definitionOf(readingAgentsTool, family), message];
  const delegate = isChild ? definitionOf(childDelegateTool, family) : definitionOf(delegateTool, family);
  return [delegate, definitionOf(agentsTool, family), message];
}
