import { join } from "node:path";
import { shepherdHome } from "@shepherd/client/environment";
import { launcherFolder, readJson } from "@shepherd/launcher-core/storage";
import { writeJson } from "@shepherd/system/files";
import * as z from "zod";

const Settings = z.object({ version: z.literal(1), model: z.string().nullable() });
const settingsFile = () => join(launcherFolder(shepherdHome()), "watchdog.json");

/** The reviewer that the user chose, for every Pi and its children. */
export function chosenModel(): string | null {
  return readJson(settingsFile(), Settings)?.model ?? null;
}

export function chooseModel(model: string | null): void {
  // Reading first refuses a newer format.
  writeJson(settingsFile(), { ...readJson(settingsFile(), Settings), version: 1, model });
}
