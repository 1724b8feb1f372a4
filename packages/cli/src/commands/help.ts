import { COMMANDS, type Command, type CommandName, commandsIn, flagsOf, type Handlers } from "../command-table.ts";
import { answer } from "../output.ts";
import { commandOf } from "../parse.ts";
import { block, fields } from "../view/layout.ts";
import { paint, type Screen, screen } from "../view/screen.ts";
import { synopsis, usageError } from "./usage.ts";

const ABOUT = "Shepherd shows what each coding agent in Herdr said, which has finished and which is stuck.";
const SCOPE =
  "Inside Herdr, commands look at your own workspace. Outside it, or to look further, add --workspace ID, --session NAME or --all.";
const EXIT_CODES = "Every command takes --json. Exit codes: 0, 1 failure, 2 usage, 124 timeout.";
const EXAMPLES = ["agent list --all", "agent read reviewer", "agent wait reviewer --timeout 10m", "help agent read"];

const section = (title: string, lines: string[], view: Screen) =>
  lines.length > 0 ? ["", paint(title, "bold", view), ...lines] : [];
const examples = (lines: string[], view: Screen) =>
  section(
    "Examples",
    lines.map((example) => `  shepherd ${example}`.trimEnd()),
    view,
  );

function overview(names: CommandName[], whole: boolean, view: Screen): string[] {
  const rows = names.map((name): [string, string] => [synopsis(name), COMMANDS[name].summary]);
  return [
    ...block([ABOUT], view),
    ...section("Usage", ["  shepherd COMMAND [flags]"], view),
    ...section("Commands", fields(rows, view, "cyan"), view),
    ...(whole ? [...examples(EXAMPLES, view), "", ...block([`${SCOPE} ${EXIT_CODES}`], view)] : []),
  ];
}

function page(name: CommandName, view: Screen): string[] {
  const command: Command = COMMANDS[name];
  const flags = Object.entries(flagsOf(name));
  const rows = flags.map(([flag, { value, help }]): [string, string] => [`--${flag} ${value ?? ""}`.trim(), help]);
  const details = [command.details, command.flags?.all && SCOPE].filter(Boolean);
  return [
    ...block([[`${command.summary}.`, ...details].join("\n\n")], view),
    ...section("Usage", [`  shepherd ${synopsis(name)} [flags]`], view),
    ...section("Flags", fields(rows, view, "cyan"), view),
    ...examples(command.examples?.map((example) => `${name} ${example}`) ?? [], view),
  ];
}

function describe(name: CommandName) {
  const flags = Object.entries(flagsOf(name)).map(([flag, { value = null, help }]) => ({ name: flag, value, help }));
  return { name, usage: `shepherd ${synopsis(name)}`, summary: COMMANDS[name].summary, flags };
}

export const helpHandlers: Handlers = {
  help: (flags, words) => {
    const name = commandOf(words);
    const names = name ? [name] : commandsIn(words.join(" "));
    if (names.length === 0) throw usageError({ problem: "unknown command", words });
    const view = { ...screen(), wrapAt: Math.min(screen().wrapAt, 100) };
    const text = () => (name ? page(name, view) : overview(names, words.length === 0, view));
    answer(flags, { commands: names.map(describe) }, text);
  },
};
