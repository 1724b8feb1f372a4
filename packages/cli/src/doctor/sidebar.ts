import { SIDEBAR_CONFIG, SIDEBAR_TOKENS } from "@shepherd/herdr/sidebar";
import * as z from "zod";
import { type Finding, findingsIn } from "./finding.ts";
import { herdrConfigPath, RELOAD, readHerdrConfig } from "./herdr-config.ts";

const { ok, note, warning } = findingsIn("sidebar");

const Rows = z.array(z.array(z.union([z.string(), z.object({ token: z.string() }).transform(({ token }) => token)])));
const Table = z.object({ rows: Rows.default([]), rows_by_agent: z.record(z.string(), Rows).default({}) }).prefault({});
const Config = z.object({
  ui: z.object({ sidebar: z.object({ agents: Table, spaces: Table }).prefault({}) }).prefault({}),
});

const showsAny = (rows: string[][], tokens: readonly string[]) =>
  tokens.some((name) => rows.flat().includes(`$${name}`));

/** `isOn` is null when the daemon could not say. */
export function checkSidebar(isOn: boolean | null): Finding[] {
  const path = herdrConfigPath();
  const config = readHerdrConfig(Config, "sidebar rows");
  if (typeof config === "string") return [warning(config, `Correct it, ${RELOAD}.`)];
  const { sidebar } = config.ui;
  const bare = (["agents", "spaces"] as const).filter((table) => !showsAny(sidebar[table].rows, SIDEBAR_TOKENS[table]));
  if (isOn === false)
    return [bare.length === 2 ? ok("Off.") : note("Off, though Herdr has rows for it.", "Run `shepherd sidebar on`.")];
  // The workspaces' row is an extra, which someone may well have left out.
  if (bare.includes("agents")) {
    const summary = `Herdr's config has no Shepherd rows under ${bare.map((table) => `[ui.sidebar.${table}]`).join(" or ")}.`;
    const tables = SIDEBAR_CONFIG.split("\n\n").filter((text) =>
      bare.some((table) => text.startsWith(`[ui.sidebar.${table}]`)),
    );
    const level = isOn ? warning : note;
    return [level(summary, `Put this in ${path}, ${RELOAD}:\n${tables.join("\n\n").trimEnd()}`)];
  }
  const hidden = Object.entries(sidebar.agents.rows_by_agent).filter(
    ([, rows]) => !showsAny(rows, SIDEBAR_TOKENS.agents),
  );
  if (hidden.length === 0) return [ok(`${isOn ? "On, and " : ""}Herdr's config has its rows.`)];
  return hidden.map(([kind]) =>
    warning(
      `rows_by_agent.${kind} replaces the rows that show Shepherd's tokens.`,
      `Add ["$shepherd_last"] to it in ${path}, ${RELOAD}.`,
    ),
  );
}
