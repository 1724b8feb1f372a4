import { join } from "node:path";
import type { LogLocation, Parent } from "@shepherd/agents/model";
import { readIfPresent, writeAtomic } from "@shepherd/system/files";
import type { ConversationRow } from "./index-schema.ts";

/**
 * The conversations that must never be stored again. They are listed in a file of their own, one name a line, so that
 * an index that is rebuilt does not read them once more.
 */
export class Forgotten {
  readonly #path: string;
  /** Conversations' ids, and their agents' own ids after their kinds, since an agent may move one to a new log. */
  #names: Set<string>;

  constructor(home: string) {
    this.#path = join(home, "forgotten");
    this.#names = new Set(readIfPresent(this.#path)?.match(/[^\r\n]+/g));
  }

  add(rows: Pick<ConversationRow, "id" | "kind" | "sessionId">[]): void {
    const added = rows.flatMap(({ id, kind, sessionId }) => (sessionId ? [id, `${kind} ${sessionId}`] : id));
    const names = new Set([...this.#names, ...added]);
    writeAtomic(this.#path, [...names].map((name) => `${name}\n`).join(""));
    this.#names = names;
  }

  /** `parent` is the conversation that it came from, if that is known. A subagent is forgotten with its parent. */
  has(id: string, { kind, sessionId }: LogLocation, parent?: Parent | null): boolean {
    const names = [id, `${kind} ${sessionId}`, parent?.relation === "subagent" && `${kind} ${parent.sessionId}`];
    return names.some((name) => name && this.#names.has(name));
  }
}
