import type { ToolDefinition } from "@mariozechner/pi-coding-agent";
import type { Environment } from "@shepherd/base/environment";
import type { GroupWatcher } from "../group-watcher.ts";
import { agentsTool, readingAgentsTool } from "./agents.ts";
import { childDelegateTool, delegateTool } from "./delegate.ts";
import { messageTool } from "./message.ts";
import { definitionOf } from "./tool.ts";

export function toolsFor(env: Environment, watcher: GroupWatcher): ToolDefinition[] {
  const isChild = Boolean(env.SHEPHERD_LAUNCH_CHILD);
  const message = definitionOf(messageTool(isChild), watcher);
  if (env.SHEPHERD_LAUNCH_SPAWN === "0") return [definitionOf(readingAgentsTool, watcher), message];
  const delegate = isChild ? definitionOf(childDelegateTool, watcher) : definitionOf(delegateTool, watcher);
  return [delegate, definitionOf(agentsTool, watcher), message];
}
