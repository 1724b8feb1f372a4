import { resolve } from "node:path";
import { expandTilde } from "@shepherd/base/paths";

/** The fields of a request that `--no-wait` and `--folder` set. */
export function historyRequest({ noWait, folder }: { noWait?: boolean; folder?: string }) {
  return { wait: !noWait, folder: folder && resolve(expandTilde(folder, process.env.HOME)) };
}
