import { execFile } from "node:child_process";
import { AGENTS } from "@shepherd/agents/kinds";
import type { Agent, Binding } from "@shepherd/protocol";
import { type Finding, findingsIn } from "./finding.ts";

const { ok, note, warning } = findingsIn("integrations");

/** The reasons for having no history that a report of the session from Herdr would settle. */
const IN_DOUBT = new Set<Binding["code"]>(["ambiguous", "outside_agent", "unproven", "process_hidden"]);

/** An integration is advised only for a kind of which some agent has no history without it. */
export async function checkIntegrations(agents: Agent[]): Promise<Finding[]> {
  const inUse = AGENTS.filter(({ kind, integration }) => integration && agents.some(({ agent }) => agent === kind));
  if (inUse.length === 0) return [];
  const needing = new Set(agents.filter(({ history }) => IN_DOUBT.has(history.binding.code)).map(({ agent }) => agent));
  const listing = await new Promise<string | null>((resolve) => {
    const herdr = process.env.HERDR_BIN_PATH || "herdr";
    execFile(herdr, ["integration", "status"], { timeout: 5000 }, (error, out) => resolve(error ? null : out));
  });
  if (listing === null) {
    const fix = inUse.some(({ kind }) => needing.has(kind)) ? "Put `herdr` on PATH." : null;
    return [note("Not checked: `herdr integration status` could not be run.", fix)];
  }
  return inUse.map(({ kind, integration }) => {
    const state = listing.match(new RegExp(`^${kind}: (current|outdated)`, "m"))?.[1];
    const fix = `Run \`herdr integration install ${kind}\`, then restart the agent.`;
    if (state === "current") return ok(`${kind}: installed.`);
    if (state) return warning(`${kind}: outdated.`, fix);
    return needing.has(kind)
      ? note(`${kind}: not installed; ${integration}.`, fix)
      : ok(`${kind}: not installed, and Shepherd does not need it here.`);
  });
}
