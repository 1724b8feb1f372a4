import type { ExtensionContext, ToolDefinition } from "@mariozechner/pi-coding-agent";
import { Text } from "@mariozechner/pi-tui";
import { messageOf } from "@shepherd/base/errors";
import { clip, oneLine, plainText } from "@shepherd/base/text";
import { type Facts, frameUntrusted } from "@shepherd/base/untrusted";
import type { Context } from "@shepherd/launcher-core";
import * as z from "zod";
import type { GroupWatcher } from "../group-watcher.ts";
import { inToolWords } from "./wording.ts";

const COLLAPSED_LINES = 8;

export interface Call {
  context: Context;
  watcher: GroupWatcher;
  ctx: ExtensionContext;
  signal: AbortSignal | undefined;
}

/** `note` is in our own words. Whatever an agent wrote goes in `evidence`, whose `text` the person sees too. */
export interface Reply {
  note?: string;
  evidence?: (Facts & { text?: string })[];
}

export interface Tool<Input extends z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  run(input: z.output<Input>, call: Call): Promise<Reply>;
}

export function howResultArrives({ isWatching }: GroupWatcher): string {
  return isWatching
    ? "Its result will arrive by itself: go on with other work, or end your turn."
    : "Collect its result with the `agents` tool's wait before you end your turn.";
}

/** A schema is sent with every request to the model, so bounds are left out. The input is still checked against them. */
function schemaOf(input: z.ZodObject): object {
  const dropped = new Set(["$schema", "minimum", "maximum"]);
  return JSON.parse(JSON.stringify(z.toJSONSchema(input), (key, value) => (dropped.has(key) ? undefined : value)));
}

export function definitionOf<Input extends z.ZodObject>(tool: Tool<Input>, watcher: GroupWatcher): ToolDefinition {
  const { name, description, input } = tool;
  return {
    name,
    label: name,
    description,
    parameters: schemaOf(input),
    async execute(_id, given, signal, _onUpdate, ctx) {
      const checked = input.safeParse(given);
      if (!checked.success) throw new Error(z.prettifyError(checked.error));
      const call = { context: await watcher.contextOf(ctx), watcher, ctx, signal };
      const { note, evidence = [] } = await tool
        .run(checked.data, call)
        .catch((error: unknown) => {
          throw new Error(inToolWords(messageOf(error)), { cause: error });
        })
        .finally(() => watcher.refresh());
      const block = evidence.length > 0 && frameUntrusted(evidence);
      const shown = [...evidence.map((facts) => facts.text ?? Object.values(facts).filter(Boolean).join("  ")), note];
      const text = [block, note].filter(Boolean).join("\n");
      return { content: [{ type: "text", text }], details: { shown: shown.filter(Boolean).join("\n") } };
    },
    renderCall(given, theme) {
      const words = Object.values(given ?? {})
        .flat()
        .filter((value) => typeof value === "string");
      return new Text(`${theme.fg("toolTitle", theme.bold(name))} ${clip(oneLine(words.join(" · ")), 160)}`, 0, 0);
    },
    renderResult({ content: [block], details }, { expanded }, theme) {
      const shown = (details as { shown?: string } | undefined)?.shown ?? (block?.type === "text" ? block.text : "");
      const lines = plainText(shown).split("\n");
      const hidden = expanded ? 0 : lines.length - COLLAPSED_LINES;
      const visible = hidden > 0 ? [...lines.slice(0, COLLAPSED_LINES), `… ${hidden} more lines`] : lines;
      return new Text(theme.fg("toolOutput", visible.join("\n")), 0, 0);
    },
  };
}
