import { execFile } from "node:child_process";
import { AGENTS } from "@shepherd/agents/kinds";
import { type Finding, findingsIn } from "./finding.ts";

const { ok, note, warning } = findingsIn("integrations");

/** `kinds` are those in use. */
export async function checkIntegrations(kinds: Set<string>): Promise<Finding[]> {
  const wanted = AGENTS.filter(({ kind, integration }) => kinds.has(kind) && integration);
  if (wanted.length === 0) return [];
  const listing = await new Promise<string | null>((resolve) => {
    const herdr = process.env.HERDR_BIN_PATH || "herdr";
    execFile(herdr, ["integration", "status"], { timeout: 5000 }, (error, out) => resolve(error ? null : out));
  });
  if (listing === null)
    return [note("Not checked: `herdr integration status` could not be run.", "Put `herdr` on PATH.")];
  return wanted.map(({ kind, integration }) => {
    const state = listing.match(new RegExp(`^${kind}: (current|outdated)`, "m"))?.[1];
    const fix = `Run \`herdr integration install ${kind}\`, then restart the agent.`;
    if (state === "current") return ok(`${kind}: installed.`);
    return state ? warning(`${kind}: outdated.`, fix) : note(`${kind}: not installed; ${integration}.`, fix);
  });
}
