import { z } from "zod";
import { role, texts } from "./content.ts";
import type { Answer, ModelApi, Usage } from "./script.ts";

const request = z.object({
  model: z.string(),
  messages: z.array(z.object({ role, content: texts })),
  tools: z.array(z.object({ function: z.object({ name: z.string() }) })).default([]),
});

const finishOf = (calls: Answer["calls"]) => (calls.length > 0 ? "tool_calls" : "stop");

const toolCallsOf = (calls: Answer["calls"]) =>
  calls.map((call, index) => ({
    index,
    id: `call_${call.id}`,
    type: "function",
    function: { name: call.name, arguments: JSON.stringify(call.input) },
  }));

const tokensOf = ({ input, output, details }: Usage) => ({
  prompt_tokens: input,
  completion_tokens: output,
  total_tokens: input + output,
  ...details,
});

export const openaiChat: ModelApi = {
  protocol: "openai-chat",
  parse(body) {
    const { model, messages, tools } = request.parse(body);
    return {
      model,
      messages: messages.flatMap(({ role, content }) =>
        (content.length > 0 ? content : [""]).map((text) => ({ role, text })),
      ),
      tools: tools.map((tool) => tool.function.name),
      // Grok asks for a title through a tool.
      sideJob: tools.every((tool) => tool.function.name === "session_title"),
    };
  },
  stream({ id, model, text, thinking, calls, usage }) {
    const chunk = (delta: object, finish: string | null = null) => ({
      id: `chatcmpl-${id}`,
      object: "chat.completion.chunk",
      created: Math.floor(Date.now() / 1000),
      model,
      choices: [{ index: 0, delta, finish_reason: finish }],
    });
    return {
      opening: [
        chunk({ role: "assistant" }),
        ...(thinking ? [chunk({ reasoning_content: thinking })] : []),
        // A real model sends its text in pieces, and some agents log each piece.
        ...(text.match(/\S+\s*|\s+/g) ?? []).map((content) => chunk({ content })),
      ],
      closing: [
        ...toolCallsOf(calls).map((call) => chunk({ tool_calls: [call] })),
        { ...chunk({}, finishOf(calls)), usage: tokensOf(usage) },
        "[DONE]",
      ],
    };
  },
  whole: ({ id, model, text, calls, usage }) => ({
    id: `chatcmpl-${id}`,
    object: "chat.completion",
    created: Math.floor(Date.now() / 1000),
    model,
    choices: [
      {
        index: 0,
        message: { role: "assistant", content: text, ...(calls.length > 0 && { tool_calls: toolCallsOf(calls) }) },
        finish_reason: finishOf(calls),
      },
    ],
    usage: tokensOf(usage),
  }),
};
