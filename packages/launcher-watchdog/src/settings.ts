import { join } from "node:path";
import { shepherdHome } from "@shepherd/client/environment";
import { launcherFolder, readJson } from "@shepherd/launcher-core/storage";
import { writeJson } from "@shepherd/system/files";
import * as z from "zod";

export const Level = z.enum(["off", "minimal", "low", "medium", "high", "xhigh"]);

const Settings = z.object({
  version: z.literal(1),
  model: z.string().nullable().describe("The reviewer, or null for the default"),
  thinking: Level.default("medium"),
  onByDefault: z.boolean().default(false),
});
type Settings = z.infer<typeof Settings>;

const settingsFile = () => join(launcherFolder(shepherdHome()), "watchdog.json");

/** What the user has chosen, for every Pi. */
export function readSettings(): Settings {
  return readJson(settingsFile(), Settings) ?? Settings.parse({ version: 1, model: null });
}

export function changeSettings(change: Partial<Settings>): void {
  writeJson(settingsFile(), { ...readSettings(), ...change });
}

/** The launcher decides for a child, and the user's default for any other Pi. */
export function startsOn(): boolean {
  const launched = process.env.SHEPHERD_LAUNCH_WATCHDOG;
  return launched ? launched === "1" : readSettings().onByDefault;
}
