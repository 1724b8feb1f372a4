import type { Agent } from "@shepherd/protocol/records";
import type { Resume, WatchEvent } from "@shepherd/protocol/routes";

/** Makes one stream of many connections, with nothing lost or repeated where they meet. */
export class Continuity {
  #after: number | undefined;
  #resume: Resume | undefined;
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

  /** Where the next connection takes up. */
  request() {
    const refs = Object.entries(this.#resume?.refs ?? {}).filter(([id]) => this.#agents?.has(id));
    const resume = this.#resume && { ...this.#resume, refs: Object.fromEntries(refs) };
    return { snapshot: true, after: this.#after, resume };
  }

  /** What to pass on. A later `ready` turns into the changes that its snapshot reveals. */
  receive(event: WatchEvent): WatchEvent[] {
    if (event.type === "outcome") this.#after = event.id;
    if (event.type === "message" && this.#resume) this.#resume.refs[event.agent.id] = event.ref;
    if (event.type === "agent" && event.change === "removed") this.#agents?.delete(event.agent.id);
    else if (event.type === "agent") this.#agents?.set(event.agent.id, event.agent);
    if (event.type !== "ready") return [event];

    const known = this.#agents;
    this.#agents = new Map(event.agents?.map((agent) => [agent.id, agent]));
    this.#after = event.after;
    this.#resume = event.resume;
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
