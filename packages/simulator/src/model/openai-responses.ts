import { z } from "zod";
import { role, texts } from "./content.ts";
import type { ModelApi, TextBlock } from "./script.ts";

const tool = z.object({ name: z.string().optional(), tools: z.array(z.object({ name: z.string() })).optional() });
const tools = z
  .array(tool)
  .default([])
  .transform((list) => list.flatMap((entry) => entry.tools?.map((inner) => inner.name) ?? entry.name ?? []));
const item = z.object({
  type: z.string().default("message"),
  role: role.optional(),
  content: texts,
  output: texts,
  tools,
});
const request = z.object({
  model: z.string(),
  instructions: texts,
  input: z.array(item),
  tools,
  text: z.object({ format: z.unknown().optional() }).nullish(),
});

function textBlocksOf({ type, role, content, output }: z.infer<typeof item>): TextBlock[] {
  if (type.endsWith("_call_output")) return [{ role: "tool", text: output.join("") }];
  if (type.endsWith("_call")) return [{ role: "assistant", text: "" }];
  return type === "message" && role ? content.map((text) => ({ role, text })) : [];
}

export const openaiResponses: ModelApi = {
  protocol: "openai-responses",
  parse(body) {
    const { model, instructions, input, tools, text } = request.parse(body);
    return {
      model,
      messages: [...instructions.map((text): TextBlock => ({ role: "system", text })), ...input.flatMap(textBlocksOf)],
      tools: [...tools, ...input.flatMap((entry) => entry.tools)],
      sideJob: Boolean(text?.format),
    };
  },
  stream({ id, text, thinking, calls, usage }) {
    const done = (item: object) => ({ type: "response.output_item.done", item });
    const opening: object[] = [{ type: "response.created", response: { id: `resp_${id}` } }];
    const closing: object[] = [];
    if (thinking)
      opening.push(done({ type: "reasoning", id: `rs_${id}`, summary: [{ type: "summary_text", text: thinking }] }));
    if (text) {
      const phase = calls.length > 0 ? "commentary" : "final_answer";
      const message = { type: "message", id: `msg_${id}`, role: "assistant", phase };
      opening.push(
        { type: "response.output_item.added", item: { ...message, content: [] } },
        { type: "response.output_text.delta", item_id: message.id, delta: text },
      );
      closing.push(done({ ...message, content: [{ type: "output_text", text }] }));
    }
    for (const call of calls) {
      const named = { id: `fc_${call.id}`, call_id: `call_${call.id}`, name: call.name, namespace: call.namespace };
      const item = call.freeform
        ? { type: "custom_tool_call", input: call.freeform }
        : { type: "function_call", arguments: JSON.stringify(call.input) };
      closing.push(done({ ...named, ...item }));
    }
    const tokens = { input_tokens: usage.input, output_tokens: usage.output, total_tokens: usage.input + usage.output };
    closing.push({ type: "response.completed", response: { id: `resp_${id}`, usage: tokens } });
    return { opening, closing };
  },
};
