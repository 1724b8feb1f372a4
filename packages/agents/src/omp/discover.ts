import { dirname } from "node:path";
import { opensWithTitle } from "../pi/header.ts";
import type { Discovery } from "../shared/discover/discovery.ts";

/** Among the logs of a session's subagents lies a journal of its edits. */
export const LOG = /^(?!changes\.jsonl$).+\.jsonl$/;
/** A log's subagents are in a folder of its name, and theirs likewise. */
const DEPTH = 4;

export const discovery: Discovery = {
  /** `root` is Oh My Pi's own folder, or one that it was told to keep its sessions in. */
  async logsIn(root, survey) {
    const isUsual = root.endsWith("/.omp/agent");
    const profiles = isUsual ? await survey.folders(`${dirname(root)}/profiles`) : [];
    const paths = isUsual ? [] : await survey.files(root, LOG);
    for (const folder of [root, ...profiles.map((profile) => `${profile}/agent`)]) {
      paths.push(...(await survey.files(`${folder}/sessions`, LOG, DEPTH)));
    }
    const own = isUsual ? paths : paths.filter(opensWithTitle);
    return own.map((path) => ({ location: { kind: "omp", path, sessionId: null } }));
  },
};
