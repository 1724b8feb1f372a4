// The command is split into bundles, so that each command line loads little more than it needs.
import { requireCached } from "@shepherd/client/code-cache";

/** These are CommonJS, which spares Node the start of its loader for ES modules, and their compiled code is cached. */
const SMALL_BUNDLES = ["quick", "dispatch", "commands", "lifecycle", "recovery", "widen"] as const;

/** The bundles that export the `handlers` of commands. */
export type BundleName = "commands" | "doctor" | "host" | "lifecycle" | "log" | "mcp" | "quick" | "top";

export function loadBundle<Exports>(name: BundleName | (typeof SMALL_BUNDLES)[number] | "demo"): Exports {
  const path = `${import.meta.dirname}/${name}`;
  return SMALL_BUNDLES.some((small) => small === name) ? requireCached(`${path}.cjs`) : require(`${path}.mjs`);
}
