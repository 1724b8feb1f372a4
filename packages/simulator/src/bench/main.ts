import { cpus, loadavg, totalmem } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "@shepherd/base/errors";
import * as z from "zod";
import { installAgent } from "../real/install.ts";
import { outwardInterfaces, runIsolated } from "../real/isolation.ts";
import { size, Table } from "./report.ts";
import { activity } from "./sections/activity.ts";
import { commands } from "./sections/commands.ts";
import { backfill, core } from "./sections/core.ts";
import { formats, hugeDatabase, hugeLog, millionMessages } from "./sections/formats.ts";
import {
  generatedHistory,
  oldConversations,
  realHistory,
  tenfoldGeneratedHistory,
  tenfoldRealHistory,
} from "./sections/history.ts";
import { hosts } from "./sections/hosts.ts";
import { launcher } from "./sections/launcher.ts";
import { fiveHundredAgents, hundredAgents } from "./sections/many-agents.ts";
import { pi } from "./sections/pi.ts";
import { LAUNCHED_AGENTS, realRuns } from "./sections/real-runs.ts";
import { references } from "./sections/references.ts";
import { search } from "./sections/search.ts";
import type { Section } from "./sections/section.ts";
import { tenfoldUsage, usage } from "./sections/usage.ts";

const USUAL = {
  core,
  backfill,
  formats,
  commands,
  idle: hundredAgents,
  pi,
  launcher,
  usage,
  history: generatedHistory,
  hosts,
};
const TENFOLD = {
  "500-agents": fiveHundredAgents,
  "2gb-log": hugeLog,
  million: millionMessages,
  activity,
  search,
  "2gb-opencode": hugeDatabase,
  "5gb-usage": tenfoldUsage,
  "history-tenfold": tenfoldGeneratedHistory,
  "10000-conversations": oldConversations,
};
/** These need `--logs`. */
const REAL = { "real-history": realHistory, "real-history-tenfold": tenfoldRealHistory };
const SECTIONS: Record<string, Section> = { ...USUAL, references, "real-runs": realRuns, ...TENFOLD, ...REAL };

const USAGE = `Usage: npm run bench -- [SECTION...] [--peer PATH] [--ccusage PATH] [--deja PATH] [--agentsview PATH]
  [--logs HOME] [--runs N] [--seed N]
Sections: ${Object.keys(USUAL).join(" ")} (the default), references, ${Object.keys(TENFOLD).join(" ")} (or "tenfold"), or "all".
With \`herdr\` on PATH: real-runs.
With --logs: ${Object.keys(REAL).join(" ")}.
Prints Markdown on stdout and progress on stderr.`;

// npm runs scripts from the package's root.
const path = z.string().transform((given) => resolve(process.env.INIT_CWD ?? "", given));
const settingsSchema = z.object({
  peer: path.optional(),
  ccusage: path.optional(),
  deja: path.optional(),
  agentsview: path.optional(),
  logs: path.optional(),
  runs: z.coerce.number().int().positive().default(15),
  seed: z.coerce.number().int().default(1),
});

function parse() {
  try {
    const options = Object.fromEntries(
      Object.keys(settingsSchema.shape).map((name) => [name, { type: "string" } as const]),
    );
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const settings = settingsSchema.parse(values);
    const usual = [...Object.keys(USUAL), ...(settings.ccusage || settings.deja ? ["references"] : [])];
    const groups: Record<string, string[]> = {
      tenfold: Object.keys(TENFOLD),
      all: [...usual, ...Object.keys(TENFOLD), ...(settings.logs ? Object.keys(REAL) : [])],
    };
    const names = positionals.length > 0 ? positionals.flatMap((name) => groups[name] ?? name) : usual;
    const sections = names.map((name) => SECTIONS[z.enum(Object.keys(SECTIONS)).parse(name)] as Section);
    return { settings, sections };
  } catch (error) {
    console.error(`${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}\n${USAGE}`);
    process.exit(2);
  }
}

const { settings, sections } = parse();
// Real Pi and other people's tools run only where they cannot reach a network.
if (outwardInterfaces().length > 0) {
  if (sections.includes(pi)) await installAgent("pi");
  if (sections.includes(realRuns)) await Promise.all(LAUNCHED_AGENTS.map((name) => installAgent(name)));
  process.exit(runIsolated(process.argv));
}

const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${size(totalmem())} of memory`;
console.log(
  `Node ${process.versions.node} on ${machine}; load ${loadavg()[0]?.toFixed(1)} at the start; seed ${settings.seed}.\n`,
);
for (const section of sections) {
  console.error(section.title);
  const table = new Table(section.title);
  await section.run(table, settings).catch((error) => {
    console.error(error);
    process.exitCode = 1;
  });
  console.log(table.toMarkdown());
}
