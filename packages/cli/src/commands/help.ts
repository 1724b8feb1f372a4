import { type HelpTexts, helpFor } from "@shepherd/base/commands/help";
import { screen } from "@shepherd/base/terminal/screen";
import { type Handlers, SHEPHERD } from "../command-table.ts";
import { answer } from "../output.ts";

const SCOPE =
  "Inside Herdr, commands look at your own workspace. Outside it, or to look further, add --workspace ID, --session NAME or --all.";

const TEXTS: HelpTexts = {
  about: "Shepherd shows what each coding agent in Herdr said, which has finished and which is stuck.",
  examples: ["agent list --all", "agent read reviewer", "agent wait reviewer --timeout 10m", "help agent read"],
  footer: `${SCOPE} Every command takes --json. Exit codes: 0, 1 failure, 2 usage, 124 timeout.`,
  flagNotes: { all: SCOPE },
};

export const help: Handlers["help"] = (flags, words) => {
  const { json, lines } = helpFor(SHEPHERD, TEXTS, words, screen());
  answer(flags, json, () => lines);
};
