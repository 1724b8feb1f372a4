import { spawnSync } from "node:child_process";

/** Runs the `shepherd` command, and gives what it printed. */
export function shepherd(...args: string[]): string {
  const { error, status, stdout, stderr } = spawnSync("shepherd", args, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error) throw new Error("`shepherd` is not on Herdr's PATH. Install it, then restart Herdr.", { cause: error });
  if (status !== 0) throw new Error(stderr.trim() || `\`shepherd ${args.join(" ")}\` failed. Run \`shepherd doctor\`.`);
  return stdout;
}
