import { type LogLocation, type LogSummary, logKey, logsOf } from "@shepherd/agents";
import type { Archive, ConversationView } from "@shepherd/archive/archive";
import { type Subagent, subagentOf } from "./background.ts";

/** Keeps the index up with the logs of one conversation's subagents, and theirs. */
export class SubagentReader {
  /** The conversation's summary when its subagents were last looked for. */
  #summary: LogSummary | undefined;
  readonly #archive: Archive;
  readonly #known = new Map<string, { stamp: string; summary: LogSummary; subagent: Subagent }>();
  /** Passes follow one another, and this is the last. */
  #lastPass: Promise<unknown> = Promise.resolve();
  #passes = 0;

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  get subagents(): Subagent[] {
    return [...this.#known.values()].map(({ subagent }) => subagent);
  }

  get isBusy(): boolean {
    return this.#passes > 0;
  }

  /** A subagent's log can have changed only if its parent's has, or while its parent counts it as running. */
  isDue({ summary }: ConversationView): boolean {
    const hasRunning = summary?.delegations?.length || summary?.background.some(({ kind }) => kind === "subagent");
    return this.isBusy || summary !== this.#summary || Boolean(hasRunning);
  }

  /** Reads whatever is new. Resolves to whether there was any. */
  catchUp(parent: ConversationView): Promise<boolean> {
    this.#passes++;
    const pass = this.#lastPass.then(() => {
      this.#summary = parent.summary;
      return this.#readBelow(parent.location, parent.summary, new Set([parent.id]));
    });
    this.#lastPass = pass.catch(() => {}).then(() => this.#passes--);
    return pass;
  }

  async #readBelow(parent: LogLocation, summary: LogSummary | undefined, seen: Set<string>): Promise<boolean> {
    // What keeps these from being listed also keeps the parent's log from being read, and is reported there.
    const files =
      summary &&
      (await logsOf(parent.kind)
        .then((logs) => logs.subagentLogs?.(parent, summary))
        .catch(() => []));
    const reads = (files ?? []).map(async ({ location, stamp }) => {
      const id = logKey(location);
      if (seen.has(id)) return false;
      seen.add(id);
      const hasNews = this.#known.get(id)?.stamp !== stamp && (await this.#read(location, stamp));
      return (await this.#readBelow(location, this.#known.get(id)?.summary, seen)) || hasNews;
    });
    return (await Promise.all(reads)).includes(true);
  }

  async #read(location: LogLocation, stamp: string): Promise<boolean> {
    await this.#archive.catchUp(location);
    const log = this.#archive.view(location);
    if (!log.summary || log.storageError) return false;
    this.#known.set(log.id, { stamp, summary: log.summary, subagent: subagentOf(log) });
    return true;
  }
}
