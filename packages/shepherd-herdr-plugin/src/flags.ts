import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { herdrVariable } from "./herdr.ts";

// Each flag is a file of its own, so that sessions starting together cannot overwrite one another's.
const pathOf = (flag: string) => join(herdrVariable("HERDR_PLUGIN_STATE_DIR"), "v1", flag);

export const hasFlag = (flag: string): boolean => existsSync(pathOf(flag));

export const readFlag = (flag: string): string => (hasFlag(flag) ? readFileSync(pathOf(flag), "utf8") : "");

/** The name of a flag that each Herdr session has for itself. */
export function sessionFlag(name: string): string {
  return `${name}-${createHash("sha256").update(herdrVariable("HERDR_SOCKET_PATH")).digest("hex")}`;
}

export function setFlag(flag: string, text = ""): void {
  mkdirSync(dirname(pathOf(flag)), { recursive: true });
  writeFileSync(pathOf(flag), text);
}

export function clearFlag(flag: string): void {
  rmSync(pathOf(flag), { force: true });
}
