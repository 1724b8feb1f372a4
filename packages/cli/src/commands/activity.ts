import { resolve } from "node:path";
import { expandTilde } from "@shepherd/base/paths";
import { isWide } from "@shepherd/client/hosts/wide-request";
import { show } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { historyRequest } from "../history-flags.ts";
import { scopeOf } from "../scope.ts";
import { renderDigest } from "../view/digest.ts";
import { renderFiles } from "../view/files.ts";

/** People get a page of files, and programs get them all. */
const FILES_SHOWN = 50;

/** Stored paths are absolute, so `./src` and `~/app` could never occur in one. */
export function pathFilter(typed: string | undefined): string | undefined {
  if (typed === undefined || !/^(?:\.\.?|~)(?:\/|$)/.test(typed)) return typed;
  return resolve(expandTilde(typed, process.env.HOME));
}

export const activityHandlers: Handlers = {
  files: (flags, [target]) => {
    const { history, since, limit = flags.json ? undefined : FILES_SHOWN } = flags;
    const request = {
      scope: scopeOf(flags),
      target,
      history,
      path: pathFilter(flags.path),
      since,
      limit,
      ...historyRequest(flags),
    };
    // The names of other machines' agents need their hosts, which only whole agents have.
    const brief = !flags.json && !flags.host && !isWide(request);
    return show("files", { ...request, brief }, flags, (reply, screen) => renderFiles(reply, screen, target));
  },
  digest: (flags) =>
    show("digest", { scope: scopeOf(flags), since: flags.since, brief: !flags.json }, flags, (reply, screen) =>
      renderDigest(reply, screen, flags.turns),
    ),
};
