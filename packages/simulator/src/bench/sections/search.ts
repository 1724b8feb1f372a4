import { call } from "@shepherd/client/client";
import type { RequestOf } from "@shepherd/protocol/routes";
import { KINDS, type Kind } from "../../kinds.ts";
import { elapsed, folderSize, peakMemory, repeat } from "../measure.ts";
import { duration, median, size } from "../report.ts";
import { LIGHT, ours } from "./section.ts";

const AGENTS = 100;
const QUERIES = {
  "A rare word": "mark-7-end",
  "An absent word": "zzzqqq",
  "A common word": "error",
  "Part of an identifier": "se_ren",
  Japanese: "設定",
  "A phrase of common words": "cache token retry",
  "Two rare letters": "zq",
};
const all = { all: true };

export const search = ours(`Search in a million messages of ${AGENTS} agents`, async (trial, record) => {
  const { world } = trial;
  const workspaces = [world.herdr.addWorkspace().workspaceId, world.herdr.addWorkspace().workspaceId];
  for (let index = 0; index < AGENTS; index++) {
    const place = { workspace: workspaces[index < 10 ? 0 : 1] };
    trial.addAgent(
      KINDS[index % KINDS.length] as Kind,
      `agent${index}`,
      { messages: 1e6 / AGENTS, terse: true },
      place,
    );
  }
  const start = performance.now();
  await trial.startDaemon();
  record("Cold start until the search index is built", duration((await trial.settled()) - start));

  const filters: Omit<RequestOf<"search">, "query">[] = [
    { scope: all },
    { scope: { workspace: workspaces[0] } },
    { scope: all, agent: "agent6" },
    { scope: all, role: "user" },
    { scope: all, since: new Date(Date.now() - 3_600_000).toISOString() },
  ];
  for (const [work, query] of Object.entries(QUERIES)) {
    const medians = [];
    for (const filter of filters) {
      medians.push(median(await repeat(7, () => elapsed(() => call("search", { query, ...filter }, world)))));
    }
    record(`${work}, under the slowest of five filters`, duration(Math.max(...medians)), "50 ms");
  }
  record("Peak daemon memory", size(peakMemory(trial.pid)), LIGHT);
  record("State on disk", size(folderSize(world.shepherdHome)));
});
