import { parseObject } from "../shared/reduce/fields.ts";
import { inside } from "../shared/reduce/tags.ts";
import { readForkedSkill, startGoal } from "./background.ts";
import type { Claude, LastInput } from "./state.ts";

const OUTPUTS = ["local-command-stdout", "local-command-stderr", "bash-stdout", "bash-stderr", "user-memory-input"];
/** In older releases, a command that the model runs with one of these is logged like the person's. */
const COMMAND_TOOLS = new Set(["Skill", "SlashCommand"]);

/** A slash command in the person's place. It is a prompt if it is meant for the model, and otherwise a notice. */
export function readSlashCommand(claude: Claude, text: string, lastInput: LastInput): void {
  const { own, state } = claude;
  const typed = commandOf(text);
  const isByModel = state.turn.open && COMMAND_TOOLS.has(claude.entry(state.branch.tip)?.toolName ?? "");
  if (isByModel || !typed.startsWith("/")) {
    showCommand(claude, typed);
  } else if (lastInput === "goal" && typed.startsWith("/goal ")) {
    claude.prompt(typed);
    startGoal(claude, inside(text, "command-args") ?? "");
  } else if (text.startsWith("<command-message>")) {
    // Only a command that expands to a prompt opens with this tag.
    claude.prompt(typed);
    own.lastInput = "skill";
  } else {
    const seq = showCommand(claude, typed);
    // A caveat tells the model to ignore the command that follows it.
    if (lastInput !== "caveat" && !state.turn.open) own.command = seq;
  }
}

/** A command that Claude Code runs itself, or any command's output. */
export function readLocalCommand(claude: Claude, text: string): void {
  const { lastInput } = claude.own;
  if (lastInput === "skill") claude.own.lastInput = null;
  if (text.startsWith("<command-")) showCommand(claude, commandOf(text));
  else if (text.startsWith("<bash-input>")) showCommand(claude, `! ${inside(text, "bash-input")}`);
  else {
    const seq = showCommand(claude, OUTPUTS.flatMap((tag) => inside(text, tag) || []).join("\n"));
    const launch = parseObject(inside(text, "forked-skill-launch") ?? "");
    if (launch) readForkedSkill(claude, launch);
    // A skill that runs in a subagent gives only this output, and no reply.
    if (seq > 0 && (launch || lastInput === "skill")) {
      claude.state.turn.answer = seq;
      claude.complete(false);
    }
  }
}

function commandOf(text: string): string {
  return `${inside(text, "command-name") ?? ""} ${inside(text, "command-args") ?? ""}`.trim();
}

function showCommand(claude: Claude, text: string): number {
  claude.notePendingInput();
  return text.trim() === "" ? 0 : claude.notice(text.trim());
}
