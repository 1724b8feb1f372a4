// What a caller that is itself a child may ask of the launcher.

import { assertMayCause, type Rights, type SideEffects } from "@shepherd/agents/shared/launch/rights";
import { ShepherdError } from "@shepherd/base/errors";
import type { Config } from "../settings/config.ts";
import { readSpec } from "../store/specs.ts";
import type { Context } from "./context.ts";
import { ownRun } from "./find.ts";

/** The caller's own restrictions, if it is a child. Throws if they forbid what it asks the launcher itself to do. */
export function callerRightsFor(context: Context, asked: SideEffects): Rights | undefined {
  const own = ownRun(context);
  const rights = own && readSpec(own);
  if (rights) assertMayCause(rights, asked);
  return rights;
}

export function assertMayLaunch(context: Context, { limits }: Config, role: string | null): void {
  const own = ownRun(context);
  const { depth } = context.self;
  // A command or a flow that a child began can outlive the child.
  if (own?.cancel && own.cancel.mode !== "turn") {
    throw new ShepherdError("spawn_denied", `${own.name} has been stopped, so it starts no more agents.`);
  }
  if (depth >= limits.depth) {
    const advice = "Do the work yourself, or raise limits.depth in launcher.yaml.";
    throw new ShepherdError("too_deep", `This agent is at depth ${depth}, and the limit is ${limits.depth}. ${advice}`);
  }
  const spec = own && readSpec(own);
  if (spec && !spec.spawn) {
    throw new ShepherdError("spawn_denied", `The role ${spec.role} may not launch agents. Do the work yourself.`);
  }
  if (spec && role !== null && spec.role === role && !spec.spawnSelf) {
    throw new ShepherdError("spawn_denied", `A ${role} may not launch another ${role}. Do the work yourself.`);
  }
}
