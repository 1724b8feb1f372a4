import type { Agent } from "@shepherd/protocol/records";
import type { WatchEvent } from "@shepherd/protocol/routes";

/** Makes one `watch` stream of many connections, with nothing lost or repeated where they meet. */
export class Continuity {
  #after: number | undefined;
  #cursor: string | undefined;
  /** Undefined until the first connection is ready. */
  #agents: Map<string, Agent> | undefined;

  constructor(after: number | undefined) {
    this.#after = after;
  }

  get started(): boolean {
    return this.#agents !== undefined;
  }

  get agents(): Iterable<Agent> {
    return this.#agents?.values() ?? [];
  }

  /** Where the next connection takes up. `after` matters while outcomes from before the cursor are being replayed. */
  request() {
    return { snapshot: true, after: this.#after, cursor: this.#cursor };
  }

  /** What to pass on. A later `ready` turns into the changes that its snapshot reveals. */
  receive({ cursor, ...event }: WatchEvent): WatchEvent[] {
    this.#cursor = cursor;
    if (event.type === "outcome") this.#after = event.id;
    if (event.type === "agent" && event.change === "removed") this.#agents?.delete(event.agent.id);
    else if (event.type === "agent") this.#agents?.set(event.agent.id, event.agent);
    if (event.type !== "ready") return [event];

    const known = this.#agents;
    this.#agents = new Map(event.agents?.map((agent) => [agent.id, agent]));
    this.#after = event.after;
    return known ? differences(known, this.#agents) : [{ type: "ready", after: event.after }];
  }
}

function differences(before: Map<string, Agent>, now: Map<string, Agent>): WatchEvent[] {
  return [...new Map([...before, ...now]).values()].flatMap((agent): WatchEvent[] => {
    const change = !now.has(agent.id) ? "removed" : before.has(agent.id) ? "changed" : "added";
    // An ended agent is in a snapshot only until its last messages have been sent, and is then reported as removed.
    const isNoNews = agent.endedAt !== null || JSON.stringify(agent) === JSON.stringify(before.get(agent.id));
    return change === "changed" && isNoNews ? [] : [{ type: "agent", change, agent }];
  });
}
