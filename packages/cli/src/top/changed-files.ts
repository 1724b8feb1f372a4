import type { Agent } from "@shepherd/protocol/records";
import type { Host } from "./page.ts";
import type { Files } from "./panel.ts";

const MOST_FILES = 50;

/** The files that the selected agent has changed. They are fetched one request at a time, when its log has grown. */
export class ChangedFiles {
  readonly #host: Host;
  #known: { agentId: string; version: string; files: Files | undefined } | undefined;
  #isFetching = false;

  constructor(host: Host) {
    this.#host = host;
  }

  of(agent: Agent): Files | undefined {
    const { conversationId, updatedAt, messageCount, conflicts, background } = agent.history;
    if (!conversationId) return undefined;
    const version = JSON.stringify([agent.id, conversationId, updatedAt, messageCount, conflicts, background]);
    if (version !== this.#known?.version) void this.#fetch(agent.id, version);
    return this.#known?.agentId === agent.id ? this.#known.files : undefined;
  }

  async #fetch(agentId: string, version: string): Promise<void> {
    if (this.#isFetching) return;
    this.#isFetching = true;
    const request = { scope: this.#host.scope, target: agentId, limit: MOST_FILES, wait: false };
    this.#known = { agentId, version, files: await this.#host.call("files", request, { isOptional: true }) };
    this.#isFetching = false;
    this.#host.redraw();
  }
}
