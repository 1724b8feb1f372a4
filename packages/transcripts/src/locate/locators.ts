import type { AgentKind } from "@shepherd/protocol";
import { AGENTS } from "../agents.ts";
import type { Locator } from "./locator.ts";

export const LOCATORS = Object.fromEntries(
  Object.entries(AGENTS).map(([kind, { locator }]) => [kind, locator]),
) as Record<AgentKind, Locator>;
