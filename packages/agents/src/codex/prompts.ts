import { fieldsOf, type JsonObject } from "../shared/reduce/fields.ts";
import * as records from "./records.ts";
import type { Codex } from "./state.ts";

const INIT = "Generate a file named AGENTS.md that serves as a contributor guide for this repository.\n";
/** The editor extension and the app put open files, attachments and review comments ahead of the request. */
const EDITOR_CONTEXT = /^\s*# [\w ]{1,60}:\n/;
const REQUEST = /^## My request(?: for Codex)?:\n/m;

/** Reads a user message as the person typed it. */
export function readPrompt(codex: Codex, text: string): void {
  // The reviewer's instructions are logged as the person's, sometimes twice.
  if (codex.own.reviewing) return;
  const request = EDITOR_CONTEXT.test(text) ? REQUEST.exec(text) : null;
  if (text.startsWith(INIT)) codex.prompt("/init");
  else codex.prompt((request ? text.slice(request.index + request[0].length) : text) || "[image]");
}

export function readReview(codex: Codex, event: JsonObject): void {
  const { target, user_facing_hint: hint } = fieldsOf(records.Review, event);
  codex.prompt(`/review ${target?.instructions ?? hint ?? ""}`.trim());
  codex.own.reviewing = true;
}
