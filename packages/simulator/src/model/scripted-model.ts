import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { anthropic } from "./anthropic.ts";
import { gemini } from "./gemini.ts";
import { normalise, toolCallsOf } from "./normalise.ts";
import { openaiChat } from "./openai-chat.ts";
import { openaiResponses } from "./openai-responses.ts";
import type { Answer, ModelApi, ModelRequest, Reply, Script } from "./script.ts";

export const SCRIPTED_TITLE = "Scripted title";

const MODEL_APIS: [RegExp, ModelApi][] = [
  [/\/messages$/, anthropic],
  [/\/responses$/, openaiResponses],
  [/\/chat\/completions$/, openaiChat],
  [/:(streamG|g)enerateContent$/, gemini],
];
const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};
const streamFlag = z.object({ stream: z.boolean().default(false) });

/** Titles, summaries and the like. Those that ask for JSON get it. */
const answerSideJob: Script = ({ body, tools }) => {
  if (tools.includes("session_title"))
    return { toolCalls: [{ name: "session_title", input: { session_title: SCRIPTED_TITLE } }] };
  return JSON.stringify(body).includes('"json_schema"') ? JSON.stringify({ title: SCRIPTED_TITLE }) : SCRIPTED_TITLE;
};

/** A model on loopback that answers every agent, each in its own protocol, from one script. */
export class ScriptedModel {
  script: Script;
  /** Answers requests that are no part of a turn: titles and compaction summaries. */
  sideScript: Script = answerSideJob;
  readonly requests: ModelRequest[] = [];
  readonly sideRequests: ModelRequest[] = [];
  readonly #failures: unknown[] = [];
  readonly #server = createServer((incoming, response) => {
    this.#serve(incoming, response).catch((error: unknown) => {
      if (incoming.complete) this.#failures.push(error);
      sendError(response, { status: 400, message: String(error) });
    });
  });

  private constructor(script: Script) {
    this.script = script;
  }

  static async start(script: Script = ({ prompt }) => `Answer to: ${prompt}`): Promise<ScriptedModel> {
    const model = new ScriptedModel(script);
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Throws what the script threw, which would otherwise show only as an agent's API error. */
  async close(): Promise<void> {
    this.#server.close();
    this.#server.closeAllConnections();
    await once(this.#server, "close");
    if (this.#failures.length > 0) throw this.#failures[0];
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = incoming.url?.split("?")[0] ?? "";
    if (/count_?tokens$/i.test(path)) return sendJson(response, 200, { input_tokens: 100, totalTokens: 100 });
    const api = MODEL_APIS.find(([pattern]) => pattern.test(path))?.[1];
    if (!api || incoming.method !== "POST") return sendError(response, { status: 404, message: `No route ${path}` });

    const { request, sideJob } = normalise(api, await json(incoming), path);
    (sideJob ? this.sideRequests : this.requests).push(request);
    const scripted = await (sideJob ? this.sideScript : this.script)(request);
    const reply = typeof scripted === "string" ? { text: scripted } : scripted;
    await reply.hold?.wait();
    if (reply.error) return sendError(response, reply.error);

    const answer = complete(reply, request);
    const streamed = path.includes(":stream") || streamFlag.parse(request.body).stream;
    if (!streamed && api.whole) return sendJson(response, 200, api.whole(answer));
    const { opening, closing } = api.stream(answer);
    response
      .writeHead(200, { "content-type": "text/event-stream", ...reply.headers })
      .write(opening.map(frame).join(""));
    await reply.holdAfterText?.wait();
    response.end(closing.map(frame).join(""));
  }
}

function complete(reply: Reply, request: ModelRequest): Answer {
  const id = randomBytes(12).toString("hex");
  return {
    id,
    model: request.model,
    text: reply.text ?? "",
    thinking: reply.thinking ?? "",
    calls: toolCallsOf(reply, request.tools).map((call, index) => ({ ...call, id: `${id}_${index}` })),
    usage: reply.usage ?? { input: 120, output: 12 },
  };
}

function frame(event: object | string): string {
  if (typeof event === "string") return `data: ${event}\n\n`;
  return `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function sendError(response: ServerResponse, { status, message }: NonNullable<Reply["error"]>): void {
  if (response.headersSent) response.destroy();
  else
    sendJson(response, status, {
      type: "error",
      error: { type: ERROR_TYPES[status] ?? "api_error", code: status, message },
    });
}
