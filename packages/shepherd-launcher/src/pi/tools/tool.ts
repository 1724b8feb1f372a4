import type { ExtensionContext, ToolDefinition } from "@mariozechner/pi-coding-agent";
import { Text } from "@mariozechner/pi-tui";
import { clip, oneLine, plainText } from "@shepherd/base/text";
import { type Facts, untrustedBlock, untrustedLine } from "@shepherd/base/untrusted";
import type { Context } from "@shepherd/launcher-core/actions/context";
import type { Flow } from "@shepherd/launcher-flows/records";
import { listFlows } from "@shepherd/launcher-flows/store";
import * as z from "zod";
import type { Family } from "../group-watcher.ts";

const COLLAPSED_LINES = 8;

export interface Call {
  context: Context;
  family: Family;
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

export function whatFollows({ isFollowed }: Family): string {
  return isFollowed
    ? "Its result will arrive by itself: go on with other work, or end your turn."
    : "Collect its result with the `agents` tool's wait before you end your turn.";
}

export function flowWithId(context: Context, id: string | undefined): Flow | undefined {
  return id?.startsWith("flow-") ? listFlows(context).find((flow) => flow.id === id) : undefined;
}

/** Every byte is sent with every request, so bounds and the dialect are left to the check of the input. */
function schemaOf(input: z.ZodObject): object {
  const dropped = new Set(["$schema", "minimum", "maximum"]);
  return JSON.parse(JSON.stringify(z.toJSONSchema(input), (key, value) => (dropped.has(key) ? undefined : value)));
}

export function definitionOf<Input extends z.ZodObject>(tool: Tool<Input>, family: Family): ToolDefinition {
  const { name, description, input } = tool;
  return {
    name,
    label: name,
    description,
    parameters: schemaOf(input),
    async execute(_id, given, signal, _onUpdate, ctx) {
      const checked = input.safeParse(given);
      if (!checked.success) throw new Error(z.prettifyError(checked.error));
      const call = { context: await family.contextAt(ctx.cwd), family, ctx, signal };
      const { note, evidence = [] } = await tool.run(checked.data, call).finally(() => family.refresh());
      const block = evidence.length > 0 && untrustedBlock(evidence.map(untrustedLine));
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
