import { fit, isObject } from "../shared/reduce/fields.ts";
import type { LongLine } from "../shared/reduce/long-line.ts";
import { Message, Part, type Session } from "./records.ts";
import { MessageV2, toPart } from "./records-v2.ts";
import type { MessageKey, SessionSource } from "./source.ts";

/** A message with the parts that may be shown. Neither `v1` nor `v2` is set where its row is damaged. */
export interface StoredMessage {
  key: MessageKey;
  v1?: Message | undefined;
  v2?: MessageV2 | undefined;
  parts: Part[];
  /** How many of its rows could not be read. */
  damaged: number;
  bytes: number;
  longLines: LongLine[];
  /** A later message proves that this one will not change, whether or not it was completed. */
  superseded: boolean;
}

const HIDDEN_PARTS = new Set<unknown>(["step-start", "step-finish", "reasoning", "patch", "snapshot"]);

export function readStored(source: SessionSource, { major }: Session, key: MessageKey): StoredMessage {
  const row = source.message(key.id);
  const rows = source.parts(key.id);
  const bytes = rows.reduce((sum, part) => sum + part.bytes, row.bytes);
  const longLines = [row, ...rows].flatMap(({ longLine }) => longLine ?? []);
  const isShown = (data: unknown) => !(isObject(data) && HIDDEN_PARTS.has(data.type));
  const toStored = (message: Pick<StoredMessage, "v1" | "v2">, all: (Part | undefined)[]) => {
    const parts = all.filter((part) => part !== undefined);
    const damaged = all.length - parts.length + ((message.v1 ?? message.v2) ? 0 : 1);
    return { key, ...message, parts, damaged, bytes, longLines, superseded: false };
  };

  if (major === 2) {
    const v2 = fit(MessageV2, row.data);
    // Like OpenCode, take the content from the table of parts where that has any.
    const content = rows.length > 0 ? rows.map(({ data }) => data) : (v2?.content ?? []);
    return toStored(
      { v2 },
      content.filter(isShown).map((item, index) => toPart(`${key.id} ${index}`, item)),
    );
  }
  const v1 = fit(Message, row.data);
  // Even an empty answer has parts that mark its steps, so one with none is not all stored yet.
  if (rows.length === 0 && v1?.finish === "stop" && !v1.error) delete v1.time?.completed;
  const parts = rows
    .filter(({ data }) => isShown(data))
    .map(({ id, data }) => {
      const part = fit(Part, data);
      return part && Object.assign(part, { id });
    });
  return toStored({ v1 }, parts);
}

export function roleOf({ v1, v2 }: StoredMessage): string | undefined {
  return v1?.role ?? v2?.type;
}

export function isUnfinishedReply(stored: StoredMessage): boolean {
  return roleOf(stored) === "assistant" && !(stored.v1 ?? stored.v2)?.time?.completed;
}

/** Version 1 stores a queued prompt at once, behind the reply that is running. Version 2 waits until it is delivered. */
export function supersedesReply(source: SessionSource, { id }: MessageKey): boolean {
  const { role, type } = source.message(id).data ?? {};
  return role === "assistant" || type === "assistant" || type === "user" || type === "idle";
}
