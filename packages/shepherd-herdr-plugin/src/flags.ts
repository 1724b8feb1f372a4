import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { herdrVariable } from "./herdr.ts";

// Each flag is an empty file of its own, so that sessions starting together cannot overwrite one another's.
const pathOf = (flag: string) => join(herdrVariable("HERDR_PLUGIN_STATE_DIR"), "v1", flag);

export const hasFlag = (flag: string): boolean => existsSync(pathOf(flag));

export function setFlag(flag: string): void {
  mkdirSync(dirname(pathOf(flag)), { recursive: true });
  writeFileSync(pathOf(flag), "");
}

export function clearFlag(flag: string): void {
  rmSync(pathOf(flag), { force: true });
}
