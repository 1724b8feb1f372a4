import { capabilitiesOf } from "@shepherd/agents/kinds";
import { ShepherdError } from "@shepherd/base/errors";
import { suggestName } from "@shepherd/base/nearest";
import type { Caller, Scope } from "@shepherd/protocol";
import { type Area, type Seat, workspaceOf } from "../agents/area.ts";
import type { Fleet } from "../agents/fleet.ts";
import type { LiveAgent } from "../agents/live-agent.ts";
import type { SessionMirror } from "../panes/session-mirror.ts";

const FLAGS = "Add `--all`, `--session NAME` or `--workspace ID`.";

export function hasScopeFlags({ all, session, workspace }: Scope): boolean {
  return Boolean(all || session || workspace);
}

/** Turns a request's flags and its caller's environment into places in Herdr. */
export class Scopes {
  readonly #fleet: Fleet;
  readonly #knownSessionNames: () => string[];

  constructor(fleet: Fleet, knownSessionNames: () => string[]) {
    this.#fleet = fleet;
    this.#knownSessionNames = knownSessionNames;
  }

  async area(scope: Scope): Promise<Area> {
    const { all, session, workspace: workspaceId, caller } = scope;
    const mirror = caller && (await this.#reach(caller));
    if (session !== undefined) return { sessionName: await this.#sessionName(session), workspaceId };
    if (all || (!caller && workspaceId !== undefined)) return { workspaceId };
    if (!caller) throw new ShepherdError("scope_required", `This is not a Herdr pane, so say where to look. ${FLAGS}`);
    if (!mirror) {
      const advice = "Start it with `herdr`, or look at the other sessions with `--all`.";
      throw new ShepherdError("herdr_unreachable", `No Herdr is running at ${caller.socketPath}. ${advice}`);
    }
    if (workspaceId !== undefined) return { socketPath: mirror.socketPath, workspaceId };
    return this.#ownWorkspace(caller, mirror);
  }

  /** Where the caller's pane is now, if that can be told. */
  async seat(caller: Caller): Promise<Seat | undefined> {
    const mirror = await this.#reach(caller);
    const suspects = this.#possibleCallers(caller);
    if (suspects) return suspects.length === 1 ? suspects[0]?.seat : undefined;
    return mirror && caller.paneId ? this.locate(mirror, caller.paneId) : undefined;
  }

  /** Where a pane is now, given any id that it has had. */
  async locate(mirror: SessionMirror, paneId: string): Promise<Seat | undefined> {
    const { socketPath } = mirror;
    const pane = await mirror.pane(paneId);
    if (pane) return { socketPath, terminalId: pane.terminal_id, paneId: pane.pane_id, workspaceId: pane.workspace_id };
    const hasHadId = ({ record }: LiveAgent) => [record.summary.paneId, ...record.formerPaneIds].includes(paneId);
    return this.#fleet.shown({ socketPath }).find(hasHadId)?.seat;
  }

  async #reach({ socketPath }: Caller): Promise<SessionMirror | undefined> {
    const { sessions } = this.#fleet;
    const wasUp = sessions.get(socketPath)?.upSince;
    const mirror = await sessions.reach(socketPath);
    if (mirror?.upSince && !wasUp) await this.#fleet.bind();
    return mirror;
  }

  /**
   * The agents that may have run a command for Codex, whose shared server gives every command its first pane's variables.
   * Undefined when the caller's variables can be believed.
   */
  #possibleCallers({ sessionId }: Caller): LiveAgent[] | undefined {
    if (!sessionId) return undefined;
    const sharing = this.#fleet.shown().filter((agent) => capabilitiesOf(agent.record.summary.agent).sharedServer);
    const threadOf = ({ log }: LiveAgent) => log?.location.sessionId ?? log?.summary?.sessionId;
    const own = sharing.filter((agent) => threadOf(agent) === sessionId);
    if (own.length > 0) return own;
    // A subagent's thread is nobody's log, but its parent is at work.
    const possible = sharing.filter((agent) => !agent.log || agent.log.summary?.turn === "working");
    return possible.length > 0 ? possible : undefined;
  }

  async #ownWorkspace(caller: Caller, mirror: SessionMirror): Promise<Area> {
    const [suspect, ...others] = this.#possibleCallers(caller)?.map((agent) => agent.seat) ?? [];
    if (others.some((seat) => seat.socketPath !== suspect?.socketPath || seat.workspaceId !== suspect.workspaceId)) {
      throw new ShepherdError("scope_required", `It is unclear which pane ran this command. ${FLAGS}`);
    }
    const seat = suspect ?? (await this.seat(caller));
    if (seat) return workspaceOf(seat);
    if (caller.workspaceId) return { socketPath: mirror.socketPath, workspaceId: caller.workspaceId };
    throw new ShepherdError("scope_required", `Herdr does not know which workspace this is. ${FLAGS}`);
  }

  async #sessionName(name: string): Promise<string> {
    const { sessions } = this.#fleet;
    const isMirrored = () => sessions.all.some((mirror) => mirror.name === name);
    if (isMirrored() || this.#knownSessionNames().includes(name)) return name;
    await sessions.rescan();
    if (isMirrored()) {
      await this.#fleet.refresh(1000);
      return name;
    }
    const running = sessions.running.map((mirror) => mirror.name);
    const guess = suggestName(name, running);
    const advice = running.length > 0 ? `Running: ${running.join(", ")}.` : "None is running; start one with `herdr`.";
    const message = `No Herdr session is called "${name}". ${guess ? `Did you mean ${guess}? ` : ""}${advice}`;
    throw new ShepherdError("session_not_found", message);
  }
}
