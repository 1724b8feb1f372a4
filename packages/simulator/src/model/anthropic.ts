import { z } from "zod";
import { role, texts } from "./content.ts";
import type { Answer, ModelApi, TextBlock } from "./script.ts";

const block = z.object({ type: z.string(), text: z.string().optional(), content: texts });
const request = z.object({
  model: z.string(),
  system: texts,
  messages: z.array(
    z.object({
      role,
      content: z.preprocess((text) => (typeof text === "string" ? [{ type: "text", text }] : text), z.array(block)),
    }),
  ),
  tools: z.array(z.object({ name: z.string() })).default([]),
});

const stopReason = (answer: Answer) => (answer.calls.length > 0 ? "tool_use" : "end_turn");

function message({ id, model, usage }: Answer) {
  return {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content: [],
    stop_reason: null,
    stop_sequence: null,
    usage: { input_tokens: usage.input, output_tokens: usage.output },
  };
}

export const anthropic: ModelApi = {
  protocol: "anthropic",
  parse(body) {
    const { model, system, messages, tools } = request.parse(body);
    const said = messages.flatMap(({ role, content }) =>
      content.map(
        (part): TextBlock =>
          part.type === "tool_result"
            ? { role: "tool", text: part.content.join("\n") }
            : { role, text: part.text ?? "" },
      ),
    );
    return {
      model,
      messages: [...system.map((text): TextBlock => ({ role: "system", text })), ...said],
      tools: tools.map((tool) => tool.name),
      sideJob: tools.length === 0,
    };
  },
  stream(answer) {
    const events: object[] = [{ type: "message_start", message: message(answer) }];
    let index = 0;
    const addBlock = (start: object, ...deltas: object[]) => {
      events.push(
        { type: "content_block_start", index, content_block: start },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      );
      index++;
    };
    if (answer.thinking) {
      addBlock(
        { type: "thinking", thinking: "", signature: "" },
        { type: "thinking_delta", thinking: answer.thinking },
        { type: "signature_delta", signature: "scripted" },
      );
    }
    if (answer.text) addBlock({ type: "text", text: "" }, { type: "text_delta", text: answer.text });
    const pause = events.length - (answer.text ? 1 : 0);
    for (const { id, name, input } of answer.calls) {
      addBlock(
        { type: "tool_use", id: `toolu_${id}`, name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(input) },
      );
    }
    events.push(
      {
        type: "message_delta",
        delta: { stop_reason: stopReason(answer), stop_sequence: null },
        usage: { output_tokens: answer.usage.output },
      },
      { type: "message_stop" },
    );
    return { opening: events.slice(0, pause), closing: events.slice(pause) };
  },
  whole: (answer) => ({
    ...message(answer),
    content: [
      ...(answer.text ? [{ type: "text", text: answer.text }] : []),
      ...answer.calls.map(({ id, name, input }) => ({ type: "tool_use", id: `toolu_${id}`, name, input })),
    ],
    stop_reason: stopReason(answer),
  }),
};
