import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "@shepherd/base/errors";
import { fit } from "../shared/reduce/fields.ts";
import { readDocument } from "../shared/tail/document.ts";
import { inspect } from "../shared/tail/files.ts";
import { Message, Session } from "./records.ts";
import type { MessageKey, Row, SessionSource } from "./source.ts";

/** A file that does not parse this soon after a change is still being rewritten. */
const REWRITE_MS = 300;

class BeingWritten extends Error {}

/** The source of releases before the database: a JSON file for each session, message and part. */
export class TreeSource implements SessionSource {
  readonly #path: string;
  readonly #messages: string;
  readonly #parts: string;
  /** A message's time never changes, and only its file has it. */
  #keys = new Map<string, MessageKey>();
  #ordered: MessageKey[] = [];
  /** The message that was last looked at for changes. */
  #watched: string | undefined;

  constructor(path: string, sessionId: string | null) {
    const storage = resolve(path, "../../..");
    this.#path = path;
    this.#messages = join(storage, "message", basename(sessionId ?? path, ".json"));
    this.#parts = join(storage, "part");
  }

  get files(): string[] {
    return [this.#path, this.#messages, ...(this.#watched ? [join(this.#parts, this.#watched)] : [])];
  }

  async version(): Promise<string | undefined> {
    const session = inspect(this.#path);
    const folder = statSync(this.#messages, { throwIfNoEntry: false });
    const last = this.#ordered.at(-1)?.id;
    const stamps = [...new Set([this.#watched, last])].map((id) => id && this.#stampOf(id));
    return session && [session.stamp, folder?.ctimeMs, ...stamps].join();
  }

  async snapshot<T>(read: () => T): Promise<T> {
    try {
      const known = this.#keys;
      this.#ordered = idsIn(this.#messages).flatMap((id) => known.get(id) ?? this.#readKey(id) ?? []);
      this.#ordered.sort(compare);
      this.#keys = new Map(this.#ordered.map((key) => [key.id, key]));
      return read();
    } catch (error) {
      if (!(error instanceof BeingWritten)) throw error;
      await sleep(20);
      return this.snapshot(read);
    }
  }

  session(): Session | undefined {
    return fit(Session, readRow(this.#path).data);
  }

  keysFrom(key: MessageKey | null, limit: number): MessageKey[] {
    return this.#ordered.filter((other) => !key || compare(other, key) >= 0).slice(0, limit);
  }

  keyBefore(key: MessageKey): MessageKey | undefined {
    return this.#ordered.findLast((other) => compare(other, key) < 0);
  }

  keyOf(id: string): MessageKey | undefined {
    return this.#keys.get(id);
  }

  count(): number {
    return this.#ordered.length;
  }

  message(id: string): Row {
    return readRow(join(this.#messages, `${id}.json`));
  }

  parts(messageId: string): Row[] {
    return this.#partFiles(messageId).map(readRow);
  }

  stamp(messageId: string): string {
    this.#watched = messageId;
    return this.#stampOf(messageId);
  }

  close(): void {}

  #stampOf(messageId: string): string {
    const files = [join(this.#messages, `${messageId}.json`), ...this.#partFiles(messageId)];
    return files.map((path) => inspect(path)?.stamp).join();
  }

  #partFiles(messageId: string): string[] {
    const folder = join(this.#parts, messageId);
    return idsIn(folder).map((id) => join(folder, `${id}.json`));
  }

  #readKey(id: string): MessageKey | undefined {
    const created = fit(Message, this.message(id).data)?.time?.created;
    return typeof created === "number" ? { order: created, id } : undefined;
  }
}

function compare(a: MessageKey, b: MessageKey): number {
  return a.order - b.order || (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);
}

function idsIn(folder: string): string[] {
  try {
    const files = readdirSync(folder, { withFileTypes: true }).filter(
      (file) => file.isFile() && file.name.endsWith(".json"),
    );
    return files.map((file) => basename(file.name, ".json")).sort();
  } catch (error) {
    if (codeOf(error) === "ENOENT") return [];
    throw error;
  }
}

function readRow(path: string): Row {
  const file = inspect(path);
  const data = file && readDocument(file);
  if (file && !data && Math.abs(Date.now() - file.modifiedAt) < REWRITE_MS) throw new BeingWritten();
  return { id: basename(path, ".json"), data, bytes: file?.size ?? 0 };
}
