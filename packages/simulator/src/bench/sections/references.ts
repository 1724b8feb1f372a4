import { Child } from "../../child.ts";
import { elapsed, parseOnce } from "../measure.ts";
import { duration, ratioOf } from "../report.ts";
import { Trial } from "../trial.ts";
import { addUsualAgents } from "./core.ts";
import type { Section } from "./section.ts";

const COLD = "Cold read, over one `JSON.parse` pass of the live logs";
const SEARCHABLE = "Cold start until the search index is built";
const QUERIES = { "Search for a common word, over `node -e 0`": "cursor", "Search for a rare word": "mark-30-end" };

/** Tools with other jobs that read the same logs. They read the old logs too, which Shepherd does not. */
export const references: Section = {
  title: "Other readers of the same logs",
  run: (table, settings) =>
    Trial.run(settings, undefined, async (trial) => {
      const { ccusage, deja } = settings;
      const { env, home, agents } = trial.world;
      addUsualAgents(trial);
      const parseMs = await elapsed(() => parseOnce(agents));
      const once = (program: string, args: string[]) =>
        elapsed(async () => {
          const { code, stderr } = await new Child(program, args, { env, cwd: home, input: "" }).finished;
          if (code !== 0) throw new Error(`${program} exited with ${code}: ${stderr}`);
        });

      const record = table.column("Shepherd");
      const start = performance.now();
      record(COLD, ratioOf(await elapsed(() => trial.startDaemon().then(() => trial.indexed())), parseMs));
      record(SEARCHABLE, duration((await trial.settled()) - start));
      for (const [work, query] of Object.entries(QUERIES))
        record(work, await trial.time("search", query, "--all", "--json"));

      if (ccusage)
        table.column("ccusage")(COLD, ratioOf(await once(ccusage, ["session", "--json", "--offline"]), parseMs));
      if (!deja) return;
      const recordDeja = table.column("deja-vu");
      recordDeja(SEARCHABLE, duration(await once(deja, ["index"])));
      for (const [work, query] of Object.entries(QUERIES))
        recordDeja(work, await trial.timeProgram([deja, "search", "--json", query]));
    }),
};
