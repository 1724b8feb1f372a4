import { parseArgs } from "node:util";
import type { CommandLine } from "./locator.ts";

export const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;
const WHOLE_UUID = new RegExp(`^${UUID.source}$`, "i");

export function uuidOrNull(text: string | null | undefined): string | null {
  return text && WHOLE_UUID.test(text) ? text : null;
}

/** Whether an id from outside can be part of a file name. */
export function isPlainId(id: string): boolean {
  return /^\w[\w.-]*$/.test(id);
}

export function commandLineOf(known: Partial<CommandLine>): CommandLine {
  const plain = {
    session: null,
    resumes: false,
    headless: false,
    isServer: false,
    viewer: null,
    folder: null,
    env: {},
  };
  return { ...plain, ...known };
}

/** Another program's command line. `valued` lists the options, long or short, that may take the next word. */
export function readArguments(args: string[], valued: string[]) {
  const { tokens } = parseArgs({ args, strict: false, tokens: true });
  const options = new Map<string, string | null>();
  const positionals: string[] = [];
  let taken = -1;
  for (const [at, token] of tokens.entries()) {
    if (token.kind === "positional" && at !== taken) positionals.push(token.value);
    if (token.kind !== "option") continue;
    const next = tokens[at + 1];
    const takesNext = token.value === undefined && valued.includes(token.name) && next?.kind === "positional";
    if (takesNext) taken = at + 1;
    options.set(token.name, takesNext ? next.value : (token.value ?? null));
  }
  return {
    positionals,
    has: (...names: string[]) => names.some((name) => options.has(name)),
    value: (...names: string[]) => names.map((name) => options.get(name)).find(Boolean) ?? null,
  };
}
