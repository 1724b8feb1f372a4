// Takes the vendor's prompts and this machine out of a recorded log, and keeps the log's structure.
import { isInjected } from "../model/normalise.ts";
import type { ModelRequest } from "../model/script.ts";

const PLACEHOLDER = "[removed]";
/** An agent's own notes, such as that of an interrupt, are shorter than this. Readers depend on their wording. */
const NOTE_LENGTH = 120;
/** A command's output with what an agent wraps it in is shorter than this. */
const OUTPUT_LENGTH = 300;

/** A change to the script's own file. */
const DIFF = /^\s*(?:diff --git|Index:|---) [^\n]*notes\.txt\n(?:.*\n){0,5}@@ /;

const wordCount = (text: string) => text.trim().split(/\s+/).length;

function* stringsIn(value: unknown): Generator<string> {
  if (typeof value === "string") yield value;
  else if (typeof value === "object" && value !== null)
    for (const inner of Object.values(value)) yield* stringsIn(inner);
}

/** All that the agent itself told the model: its system prompt, its tools' descriptions and injected context. */
function instructionsIn(requests: ModelRequest[]): string {
  const texts = requests.flatMap(({ messages, body }) => [
    ...messages.filter(({ role, text }) => role === "system" || isInjected(text)).map(({ text }) => text),
    ...stringsIn((body as { tools?: unknown }).tools),
  ]);
  return [...new Set(texts)].join("\n");
}

export class Scrubber {
  readonly #instructions: string;
  readonly #scriptTexts: string[];
  readonly #replacements: [string, string][];

  /** `scriptTexts` are the script's own words, which stay. Each of `replacements` is made everywhere. */
  constructor(requests: ModelRequest[], scriptTexts: string[], replacements: [from: string, to: string][]) {
    this.#instructions = instructionsIn(requests);
    this.#scriptTexts = [...new Set(scriptTexts)].filter(Boolean);
    this.#replacements = replacements;
  }

  path(path: string): string {
    return this.#replacements.reduce((text, [from, to]) => text.replaceAll(from, to), path);
  }

  /** Scrubs a line of a log or a cell of a database. If it holds JSON, so does the result. */
  record(text: string): string {
    if (!/^[[{]\s*["{]/.test(text)) return this.path(this.#text(text));
    const scrubbed = JSON.stringify(JSON.parse(text), (key, value) => {
      if (/^tools(Added)?$/.test(key) && Array.isArray(value)) return [];
      return typeof value === "string" ? this.#text(value) : value;
    });
    return this.path(scrubbed);
  }

  #isScripted(text: string): boolean {
    return this.#scriptTexts.some((own) => text.includes(own));
  }

  #text(text: string): string {
    if (wordCount(text) < 4 || DIFF.test(text)) return text;
    const isKept = this.#isScripted(text)
      ? text.length <= OUTPUT_LENGTH
      : text.length <= NOTE_LENGTH && !this.#instructions.includes(text);
    if (isKept) return text;
    // Readers know injected text by the tag around it.
    const opening = /^\s*(?:<[\w -]+>|\[[A-Z —]+\])/.exec(text)?.[0] ?? "";
    const closing = /<\/[\w -]+>\s*$/.exec(text)?.[0] ?? "";
    const scripted = this.#scriptTexts.filter((own) => text.includes(own));
    return opening + [PLACEHOLDER, ...scripted].join("\n") + closing;
  }
}
