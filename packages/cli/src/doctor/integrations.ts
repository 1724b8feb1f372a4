import { execFile } from "node:child_process";
import { AgentKind } from "@shepherd/protocol";
import { type Finding, findingsIn } from "./finding.ts";

const { ok, note, warning } = findingsIn("integrations");

/** What each of Herdr's integrations adds to the evidence that Shepherd finds by itself. */
const GAINS: Partial<Record<AgentKind, string>> = {
  claude: "only older releases of Claude Code need it",
  codex: "only older releases of Codex need it",
  opencode: "only OpenCode 1 can use it, to tell apart sessions with the same title",
  pi: "without it Herdr may never show Pi as working",
};

/** `kinds` are those in use. */
export async function checkIntegrations(kinds: Set<string>): Promise<Finding[]> {
  const wanted = AgentKind.options.filter((kind) => kinds.has(kind) && GAINS[kind]);
  if (wanted.length === 0) return [];
  const listing = await new Promise<string | null>((resolve) => {
    const herdr = process.env.HERDR_BIN_PATH || "herdr";
    execFile(herdr, ["integration", "status"], { timeout: 5000 }, (error, out) => resolve(error ? null : out));
  });
  if (listing === null)
    return [note("Not checked: `herdr integration status` could not be run.", "Put `herdr` on PATH.")];
  return wanted.map((kind) => {
    const state = listing.match(new RegExp(`^${kind}: (current|outdated)`, "m"))?.[1];
    const fix = `Run \`herdr integration install ${kind}\`, then restart the agent.`;
    if (state === "current") return ok(`${kind}: installed.`);
    return state ? warning(`${kind}: outdated.`, fix) : note(`${kind}: not installed; ${GAINS[kind]}.`, fix);
  });
}
