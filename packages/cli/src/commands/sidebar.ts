import { block } from "@shepherd/base/terminal/layout";
import { screen } from "@shepherd/base/terminal/screen";
import { LONG_SIDEBAR_CONFIG, SIDEBAR_CONFIG } from "@shepherd/herdr/sidebar";
import { ask } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { answer } from "../output.ts";

const ADVICE =
  "The sidebar is on. Herdr shows it once its config.toml has these rows; " +
  "add them, merging any table that you already have, run `herdr server reload-config`, and check with `shepherd doctor`.";
const OFFER = "For four rows an agent, with its task and its context, see `shepherd sidebar --long`.";

export const sidebar: Handlers["sidebar"] = async (flags, [wanted]) => {
  const { on } = await ask("sidebar", { on: wanted === undefined ? undefined : wanted === "on" });
  const config = flags.long ? LONG_SIDEBAR_CONFIG : SIDEBAR_CONFIG;
  const advice = flags.long ? ADVICE : `${ADVICE} ${OFFER}`;
  const rows = on || flags.long ? ["", config.trimEnd()] : [];
  const words = () => [...block([on ? advice : "The sidebar is off."], screen()), ...rows];
  answer(flags, { on, config }, words);
};
