import type { Hold } from "./hold.ts";

export type Protocol = "anthropic" | "openai-responses" | "openai-chat" | "gemini";

/** One block of text in a request. A message with several blocks gives several. */
export interface TextBlock {
  role: "system" | "user" | "assistant" | "tool";
  text: string;
}

/** A model request, with the differences between the protocols taken out. */
export interface ModelRequest {
  protocol: Protocol;
  model: string;
  messages: TextBlock[];
  tools: string[];
  /** The latest user text that is not context injected by the agent's own harness. */
  prompt: string;
  /** Results of the tools that the previous reply called; empty when a turn begins. */
  toolResults: string[];
  /** All text since the previous reply, injected context included. */
  fresh: string;
  /** The request as it was sent. */
  body: unknown;
}

export interface ToolCall {
  name: string;
  /** Codex groups the tools of an MCP server under one namespace. */
  namespace?: string;
  input: Record<string, unknown>;
  /** In place of `input`, for Codex's tools that take plain text: a patch or a script. */
  freeform?: string;
}

export interface Usage {
  input: number;
  output: number;
  /** More fields for the usage of a chat completion, such as its cached tokens. */
  details?: object;
}

export interface Reply {
  text?: string;
  thinking?: string;
  /** A command for whichever shell tool the asking agent has. */
  shell?: string;
  toolCalls?: ToolCall[];
  error?: { status: number; message: string };
  usage?: Usage;
  /** More HTTP headers for a streamed reply, such as those that tell rate limits. */
  headers?: Record<string, string>;
  /** Send nothing until released. */
  hold?: Hold;
  /** Stream the text, then leave the reply unfinished until released. */
  holdAfterText?: Hold;
}

export type Script = (request: ModelRequest) => string | Reply | Promise<string | Reply>;

/** A reply with its defaults filled in, as an encoder needs it. */
export interface Answer {
  id: string;
  model: string;
  text: string;
  thinking: string;
  calls: (ToolCall & { id: string })[];
  usage: Usage;
}

export interface ModelApi {
  protocol: Protocol;
  parse(body: unknown): { model?: string; messages: TextBlock[]; tools: string[]; sideJob: boolean };
  /** Server-sent events, split where `holdAfterText` pauses. */
  stream(answer: Answer): { opening: object[]; closing: (object | "[DONE]")[] };
  /** The reply to a request that did not ask for a stream. */
  whole?(answer: Answer): object;
}

/** A script that gives these replies in order, and then repeats the last. */
export function inOrder(...replies: (string | Reply)[]): Script {
  let next = 0;
  return () => replies[Math.min(next++, replies.length - 1)] ?? "";
}
