import { spawnSync } from "node:child_process";
import type { Environment } from "@shepherd/base/environment";
import { readIfPresent } from "@shepherd/system/files";

/** The flag with its value, or nothing if there is no value. */
export const flag = (name: string, value: string | null | undefined) => (value ? [name, value] : []);

export const hasFlag = (args: string[], ...names: string[]) =>
  args.some((arg) => names.includes(arg.split("=")[0] ?? ""));

/** The joined text of those of the settings files that exist. */
export const readAll = (files: string[]) => files.map(readIfPresent).join("\n");

const outputs = new Map<string, string>();

/** What an installed agent prints about itself, or nothing if it cannot be run from here. */
export function askInstalled(program: string, args: string[], env: Environment): string {
  const key = JSON.stringify([program, args, env.PATH]);
  // It runs in `/` so that it loads nothing from a project that may be untrusted.
  const options = { cwd: "/", env, encoding: "utf8", timeout: 20_000, maxBuffer: 64 << 20 } as const;
  if (!outputs.has(key)) {
    const { status, stdout, stderr } = spawnSync(program, args, options);
    outputs.set(key, status === 0 ? stdout || stderr : "");
  }
  return outputs.get(key) ?? "";
}
