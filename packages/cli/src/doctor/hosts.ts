import { shepherdHome } from "@shepherd/client/environment";
import { readHosts } from "@shepherd/client/hosts/host-file";
import { ask } from "../ask.ts";
import { troubleOn } from "../view/hosts.ts";
import { type Finding, findingsIn } from "./finding.ts";

const { ok, warning } = findingsIn("hosts");

/** The report may be pasted, so it leaves out ssh's own words, which name users and addresses. */
export async function checkHosts(): Promise<Finding[]> {
  if (readHosts(shepherdHome()).hosts.length === 0) return [];
  const { hosts } = await ask("host/list", { agentSocket: process.env.SSH_AUTH_SOCK });
  return hosts.map((host) => {
    if (!host.reachable) return warning(`${host.name} does not answer.`, "`shepherd host list` says why, and the fix.");
    const trouble = troubleOn(host);
    return trouble
      ? warning(trouble, "Set both clocks by the network.")
      : ok(`${host.name} answers, with Shepherd ${host.version}.`);
  });
}
