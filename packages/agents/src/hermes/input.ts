// What a row in the person's name really is. Hermes also speaks to the model in such rows.
import type { Hermes } from "./state.ts";

/** Its notes are in brackets from start to end, unlike a prompt that a person begins with such a tag. */
const INJECTED =
  /^\[(?:(?:System|System note|SYSTEM|IMPORTANT):.*\]\s*$|Your active task list|Continuing toward your standing goal\])/s;
const SKILL = /^\[IMPORTANT: The user has invoked the "([^"]+)"/;
const SKILL_REQUEST = /alongside the skill invocation: (.*?)(?:\n\n\[Runtime note:|$)/s;
const SHELL_REPORT = /^\[IMPORTANT: (Background process .*)\]$/s;
const SUBAGENT_REPORT = /^\[ASYNC DELEGATION (?:BATCH )?COMPLETE — ([^\]\n]+)\]/;
/** The task and the settings come ahead of a report's first rule. */
const RULE = /^--- /m;
/** Descriptions of pictures come before the person's words, and files that were named with `@` after them. */
const PICTURES = /^\[The user attached an image.*image_url: [^\n]*\]\n\n/s;
const FILES = /(?:^|\n\n)--- (?:Context Warnings|Attached Context) ---\n/;
const OUT_OF_STEPS = "You've reached the maximum number of tool-calling iterations allowed.";

export function readInput(hermes: Hermes, text: string): void {
  const skill = SKILL.exec(text)?.[1];
  const [shellReport, delegation] = [SHELL_REPORT.exec(text)?.[1], SUBAGENT_REPORT.exec(text)?.[1]];
  hermes.own.isOutOfSteps = text.startsWith(OUT_OF_STEPS);
  if (skill) hermes.prompt(`/${skill} ${SKILL_REQUEST.exec(text)?.[1] ?? ""}`.trimEnd());
  else if (hermes.own.isOutOfSteps) hermes.notice("The limit of steps was reached");
  else if (shellReport) readReport(hermes, shellReport);
  else if (delegation) readReport(hermes, text.slice(Math.max(text.search(RULE), 0)), delegation);
  else if (!INJECTED.test(text)) hermes.prompt(asTyped(text));
  // It asks for the rest of a reply that was cut short.
  else if (text.startsWith("[System:") && hermes.state.turn.ending?.explicit === false) hermes.resume();
  else hermes.notePendingInput();
}

function asTyped(prompt: string): string {
  const [words = "", files] = prompt.replace(PICTURES, "").split(FILES, 2);
  return words || (files === undefined ? "" : "[file]");
}

function readReport(hermes: Hermes, report: string, taskId?: string): void {
  hermes.notice(report.trim());
  // The report carries on a turn that waited for it, so the work ends only after that.
  hermes.begin();
  hermes.endTasks(({ id }) => id === taskId);
}
