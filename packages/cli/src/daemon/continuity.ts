import type { Agent } from "@shepherd/protocol/records";
import type { WatchEvent } from "@shepherd/protocol/routes";

/** Makes one stream of many connections, with nothing lost or repeated where they meet. */
export class Continuity {
  #after: number | undefined;
  /** Undefined until the first connection is ready. */
  #agents: Map<string, Agent> | undefined;

  constructor(after: number | undefined) {
    this.#after = after;
  }

  get started(): boolean {
    return this.#agents !== undefined;
  }

  /** Where the next connection takes up. */
  request() {
    return { snapshot: true, after: this.#after };
  }

  /** What to pass on. A later `ready` turns into the changes that its snapshot reveals. */
  receive(event: WatchEvent): WatchEvent[] {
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
    const same = change === "changed" && JSON.stringify(agent) === JSON.stringify(before.get(agent.id));
    return same ? [] : [{ type: "agent", change, agent }];
  });
}
