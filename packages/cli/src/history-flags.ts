import { resolve } from "node:path";
import { homeVariablesOf } from "@shepherd/agents/caller";
import { expandTilde } from "@shepherd/base/paths";

/** The fields of a request for history: what `--no-wait` and `--folder` say, and the accounts that this shell names. */
export function historyRequest({ noWait, folder }: { noWait?: boolean; folder?: string } = {}) {
  const env = homeVariablesOf(process.env);
  return { wait: !noWait, env, folder: folder && resolve(expandTilde(folder, process.env.HOME)) };
}
