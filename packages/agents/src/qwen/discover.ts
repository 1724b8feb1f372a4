import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { expandTilde } from "@shepherd/base/paths";
import type { Discovery } from "../shared/discover/discovery.ts";
import { logFolderIn } from "./settings.ts";

const LOG = /^([0-9a-f-]{36}|agent-.+)\.jsonl$/;

export const discovery: Discovery = {
  async logsIn(root, survey) {
    const settings = `${root}/settings.json`;
    const chosen = expandTilde((await survey.read([settings], () => logFolderIn(settings))) ?? "", homedir());
    const paths = [
      ...(await survey.files(`${root}/projects`, LOG, 3)),
      // A relative one lies in each project, where only a pane can show it.
      ...(isAbsolute(chosen) && chosen !== root ? await survey.files(`${chosen}/projects`, LOG, 3) : []),
    ];
    return paths.map((path) => ({ location: { kind: "qwen", path, sessionId: null } }));
  },
};
