import type { AgentKind } from "@shepherd/protocol";
import { claudeLocator } from "../claude/locate.ts";
import { codexLocator } from "../codex/locate.ts";
import { geminiLocator } from "../gemini/locate.ts";
import { opencodeLocator } from "../opencode/locate.ts";
import { piLocator } from "../pi/locate.ts";
import type { Locator } from "./locator.ts";

export const LOCATORS: Record<AgentKind, Locator> = {
  claude: claudeLocator,
  codex: codexLocator,
  gemini: geminiLocator,
  opencode: opencodeLocator,
  pi: piLocator,
};
