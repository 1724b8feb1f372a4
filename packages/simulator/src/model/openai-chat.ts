import { z } from "zod";
import { role, texts } from "./content.ts";
import type { ModelApi } from "./script.ts";

const request = z.object({
  model: z.string(),
  messages: z.array(z.object({ role, content: texts })),
  tools: z.array(z.object({ function: z.object({ name: z.string() }) })).default([]),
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
      sideJob: tools.length === 0,
    };
  },
  stream({ id, model, text, thinking, calls, usage }) {
    const chunk = (delta: object, finish: string | null = null) => ({
      id: `chatcmpl-${id}`,
      object: "chat.completion.chunk",
      model,
      choices: [{ index: 0, delta, finish_reason: finish }],
    });
    const toolCalls = calls.map((call, index) => ({
      index,
      id: `call_${call.id}`,
      type: "function",
      function: { name: call.name, arguments: JSON.stringify(call.input) },
    }));
    const tokens = {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
    };
    return {
      opening: [
        chunk({ role: "assistant" }),
        ...(thinking ? [chunk({ reasoning_content: thinking })] : []),
        ...(text ? [chunk({ content: text })] : []),
      ],
      closing: [
        ...toolCalls.map((call) => chunk({ tool_calls: [call] })),
        { ...chunk({}, calls.length > 0 ? "tool_calls" : "stop"), usage: tokens },
        "[DONE]",
      ],
    };
  },
};
