import * as z from "zod";
import { fit, isObject, type JsonObject } from "../shared/reduce/fields.ts";
import { Session } from "./records.ts";
import type { MessageKey, Row, SessionSource } from "./source.ts";

const Export = z.object({ info: z.looseObject({ id: z.string().startsWith("ses") }), messages: z.array(z.unknown()) });
export type Export = z.infer<typeof Export>;

/** What `opencode export` (version 1) or `opencode session export` (version 2) prints, if the document is that. */
export function asExport(document: JsonObject | undefined): Export | undefined {
  return fit(Export, document);
}

/** Version 1 wraps each message's fields in `info`, beside its parts. Version 2 has the fields alone. */
function toMessage(value: unknown, index: number): Row & { parts: Row[] } {
  const { info = value, parts } = isObject(value) ? value : {};
  return { ...toRow(info, index), parts: Array.isArray(parts) ? parts.map(toRow) : [] };
}

function toRow(value: unknown, index: number): Row {
  const data = isObject(value) ? value : undefined;
  return { id: typeof data?.id === "string" ? data.id : `${index}`, data, bytes: 0 };
}

/** One exported session, which is whole in memory and never changes. */
export class ExportSource implements SessionSource {
  readonly files: string[];
  readonly #info: JsonObject;
  readonly #messages: Map<string, ReturnType<typeof toMessage>>;
  readonly #keys: MessageKey[];

  constructor(path: string, { info, messages }: Export) {
    this.files = [path];
    this.#info = info;
    this.#messages = new Map(messages.map(toMessage).map((message) => [message.id, message]));
    this.#keys = [...this.#messages.keys()].map((id, order) => ({ order, id }));
  }

  async version(): Promise<string> {
    return "";
  }

  async snapshot<T>(read: () => T): Promise<T> {
    return read();
  }

  session(): Session | undefined {
    return fit(Session, { ...this.#info, major: "location" in this.#info ? 2 : 1 });
  }

  keysFrom(key: MessageKey | null, limit: number): MessageKey[] {
    const start = key?.order ?? 0;
    return this.#keys.slice(start, start + limit);
  }

  keyBefore({ order }: MessageKey): MessageKey | undefined {
    return this.#keys[Math.min(order, this.#keys.length) - 1];
  }

  keyOf(id: string): MessageKey | undefined {
    return this.#keys.find((key) => key.id === id);
  }

  count(): number {
    return this.#keys.length;
  }

  message(id: string): Row {
    return this.#messages.get(id) ?? { id, data: undefined, bytes: 0 };
  }

  parts(messageId: string): Row[] {
    return this.#messages.get(messageId)?.parts ?? [];
  }

  stamp(): string {
    return "";
  }

  close(): void {}
}
