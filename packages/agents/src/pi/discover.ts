import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { parseAs } from "@shepherd/base/attempt";
import { expandTilde } from "@shepherd/base/paths";
import type { Discovery } from "../shared/discover/discovery.ts";
import { opensWithTitle } from "./header.ts";
import { Settings } from "./settings.ts";

const LOG = /\.jsonl$/;

export const discovery: Discovery = {
  /** `root` is Pi's own folder, or one that Pi was told to keep its sessions in. */
  async logsIn(root, survey) {
    const path = `${root}/settings.json`;
    const settings = await survey.read([path], () => parseAs(Settings, readFileSync(path, "utf8")));
    const chosen = expandTilde(settings?.sessionDir ?? "", homedir());
    const paths = [
      ...(await survey.files(`${root}/sessions`, LOG, 1)),
      ...(await survey.files(root, LOG)),
      // A relative one lies in each project, where only a pane can show it.
      ...(isAbsolute(chosen) ? await survey.files(chosen, LOG) : []),
    ];
    const own = root.endsWith("/.pi/agent") ? paths : paths.filter((log) => !opensWithTitle(log));
    return own.map((log) => ({ location: { kind: "pi", path: log, sessionId: null } }));
  },
};
