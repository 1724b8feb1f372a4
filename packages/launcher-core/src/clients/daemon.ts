import type { Environment } from "@shepherd/base/environment";
import { call } from "@shepherd/client/client";
import { socketPathOf } from "@shepherd/client/environment";
import { withDaemon } from "@shepherd/client/on-demand";
import { startThroughCommand } from "@shepherd/client/reconnect";
import type { Agent, CallName, Outcome, RequestOf, ResponseOf } from "@shepherd/protocol";

type Send = <Name extends CallName>(name: Name, request: RequestOf<Name>) => Promise<ResponseOf<Name>>;

/** The launcher names agents by Shepherd's id, which is unique across Herdr sessions. */
const scope = { all: true };

/** The launcher's questions to the daemon. `call` decides what happens when the daemon is away. */
export class Daemon {
  readonly call: Send;

  constructor(send: Send) {
    this.call = send;
  }

  async agent(id: string): Promise<Agent> {
    return (await this.call("agent/get", { scope, target: id })).agent;
  }

  async agentIn(socketPath: string, paneId: string): Promise<Agent | null> {
    return (await this.call("agent/self", { caller: { socketPath, paneId } })).agent;
  }

  /** The agent with its latest messages. */
  async read(id: string, options: Pick<RequestOf<"agent/read">, "limit" | "full" | "notices">) {
    return (await this.call("agent/read", { scope, target: id, ...options })).agent;
  }

  /** One message's text, uncut and unmasked. */
  async textOf(ref: string): Promise<string> {
    return (await this.read(ref, { limit: 1, full: true })).messages.at(-1)?.text ?? "";
  }

  /** How the agent's last turn ended. Undefined while that turn's outcome is still to come. */
  async lastTurnOutcome(id: string): Promise<Outcome | undefined> {
    const { marks } = await this.call("agent/mark", { scope, targets: [id] });
    return (await this.call("agent/wait", { marks, now: true })).outcomes[0];
  }
}

/** Fails if no daemon is running, and starts none. */
export function runningDaemon(home: string, signal?: AbortSignal): Daemon {
  return new Daemon((name, request) => call(name, request, { socketPath: socketPathOf(home), signal }));
}

/** For a command that someone has just given. It starts a daemon if none is running. */
export function daemonOnDemand({ home, env }: { home: string; env: Environment }): Daemon {
  const start = () => startThroughCommand(home, env);
  return new Daemon((name, request) => withDaemon(() => runningDaemon(home).call(name, request), start));
}
