import type { AgentDescriptor, Homes } from "@shepherd/agents/descriptor";
import type { Locator } from "@shepherd/agents/shared/locate/index";

/** A kind's locator, with the parts of its descriptor that binding needs. */
export type KindLocator = Locator & Pick<AgentDescriptor, "kind" | "program"> & Pick<Homes, "rootOf">;

/** Loads the kind's locator on first use, so that a kind that nobody runs costs nothing. */
export async function locatorOf({ kind, program, homes, identify }: AgentDescriptor): Promise<KindLocator> {
  return { ...(await identify()), kind, program, rootOf: homes.rootOf };
}
