import { z } from "zod";
import type { Answer, ModelApi, TextBlock } from "./script.ts";

const part = z.object({
  text: z.string().optional(),
  functionResponse: z.object({ response: z.record(z.string(), z.unknown()) }).optional(),
});
const content = z.object({ role: z.string().optional(), parts: z.array(part) });
const request = z.object({
  systemInstruction: content.optional(),
  contents: z.array(content),
  tools: z.array(z.object({ functionDeclarations: z.array(z.object({ name: z.string() })).default([]) })).default([]),
});

function textBlocksOf(role: TextBlock["role"], parts: z.infer<typeof part>[]): TextBlock[] {
  return parts.map(({ text = "", functionResponse }) =>
    functionResponse ? { role: "tool", text: Object.values(functionResponse.response).join("\n") } : { role, text },
  );
}

const chunk = (parts: object[]) => ({ candidates: [{ content: { role: "model", parts } }] });

const lastChunk = (parts: object[], { usage }: Answer) => ({
  candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
  usageMetadata: {
    promptTokenCount: usage.input,
    candidatesTokenCount: usage.output,
    totalTokenCount: usage.input + usage.output,
  },
});

export const gemini: ModelApi = {
  protocol: "gemini",
  parse(body) {
    const { systemInstruction, contents, tools } = request.parse(body);
    const names = tools.flatMap((tool) => tool.functionDeclarations.map(({ name }) => name));
    return {
      messages: [
        ...textBlocksOf("system", systemInstruction?.parts ?? []),
        ...contents.flatMap(({ role, parts }) => textBlocksOf(role === "model" ? "assistant" : "user", parts)),
      ],
      tools: names,
      sideJob: names.length === 0,
    };
  },
  stream(answer) {
    const calls = answer.calls.map(({ name, input }) => ({ functionCall: { name, args: input } }));
    return {
      opening: [
        ...(answer.thinking ? [chunk([{ text: answer.thinking, thought: true }])] : []),
        ...(answer.text ? [chunk([{ text: answer.text }])] : []),
      ],
      closing: [lastChunk(calls.length > 0 ? calls : [{ text: "" }], answer)],
    };
  },
  whole: (answer) => lastChunk([{ text: answer.text }], answer),
};
