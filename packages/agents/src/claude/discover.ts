import { basename } from "node:path";
import type { Discovery, FoundLog } from "../shared/discover/discovery.ts";
import { uuidOrNull } from "../shared/locate/arguments.ts";

const LOG = /\.jsonl$/;
const SUBAGENT_LOG = /^agent-.*\.jsonl$/;
/** A workflow keeps its subagents in `subagents/workflows/<run>`. */
const SUBAGENT_DEPTH = 2;

function logAt(path: string): FoundLog {
  return { location: { kind: "claude", path, sessionId: uuidOrNull(basename(path, ".jsonl")) } };
}

export const discovery: Discovery = {
  promptList: "history.jsonl",
  async logsIn(root, survey) {
    const paths: string[][] = [];
    for (const project of await survey.folders(`${root}/projects`)) {
      // Older releases keep subagents' logs here too.
      paths.push(await survey.files(project, LOG));
      for (const session of await survey.folders(project)) {
        paths.push(await survey.files(`${session}/subagents`, SUBAGENT_LOG, SUBAGENT_DEPTH));
      }
    }
    return paths.flat().map(logAt);
  },
};
