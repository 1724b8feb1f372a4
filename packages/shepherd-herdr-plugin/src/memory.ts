import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { herdrVariable } from "./herdr.ts";

// One empty file for each fact, so that sessions starting together cannot overwrite one another's.
const pathOf = (fact: string) => join(herdrVariable("HERDR_PLUGIN_STATE_DIR"), "v1", fact);

export const recalls = (fact: string): boolean => existsSync(pathOf(fact));

export function remember(fact: string): void {
  mkdirSync(dirname(pathOf(fact)), { recursive: true });
  writeFileSync(pathOf(fact), "");
}

export function forget(fact: string): void {
  rmSync(pathOf(fact), { force: true });
}
