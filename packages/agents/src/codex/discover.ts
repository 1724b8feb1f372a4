import { basename, join } from "node:path";
import type { Discovery } from "../shared/discover/discovery.ts";
import { Sidecar } from "../shared/tail/sidecar.ts";
import { currentFile, threadOfFile } from "./locate-rollouts.ts";
import { plainName, TITLE_LIST } from "./paths.ts";
import { titledThread } from "./reduce.ts";

const ROLLOUT = /^rollout-.*\.jsonl(\.zst)?$/;
/** The folders of the year, the month and the day. */
const DATE_DEPTH = 3;

export const discovery: Discovery = {
  promptList: "history.jsonl",
  async logsIn(root, survey) {
    const paths = [
      ...(await survey.files(`${root}/sessions`, ROLLOUT, DATE_DEPTH)),
      ...(await survey.files(`${root}/archived_sessions`, ROLLOUT)),
    ];
    const titles = Sidecar.at(join(root, TITLE_LIST), titledThread);
    await survey.read([titles.path], titles.update);
    const threadOf = (path: string) => threadOfFile(basename(path));
    return [...Map.groupBy(paths, (path) => threadOf(path) ?? path).values()].flatMap((files) => {
      const current = currentFile(files);
      // A file may be there both plain and compressed. One that a rewind has left holds the replies that were taken back.
      const distinct = [...Map.groupBy(files, plainName).values()].flatMap((twins) => currentFile(twins) ?? []);
      return distinct.map((path) => ({
        location: { kind: "codex", path, sessionId: threadOf(path) ?? null },
        isSuperseded: path !== current,
        titleStamp: titles.lineOf(threadOf(path) ?? null),
      }));
    });
  },
};
