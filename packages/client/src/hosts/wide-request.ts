// All that a command needs in order to tell whether it concerns other machines. It is part of every quick command.
import type { Scope } from "@shepherd/protocol/scope";

/** A scope with `--host`, which only clients know of. */
export type WideScope = Scope & { host?: string | undefined };

/** The fields of any request that widening looks at. */
export interface WideRequest {
  host?: string | undefined;
  scope?: WideScope | undefined;
  /** An outcome's id with its machine, or several. See `Places`. */
  places?: string | undefined;
  ack?: number | "shown" | undefined;
  after?: string | number | undefined;
  agent?: string | undefined;
  as?: string | undefined;
  before?: string | undefined;
  by?: string | undefined;
  env?: object | undefined;
  id?: string | undefined;
  target?: string | undefined;
  targets?: string[] | undefined;
}

/** The agent or conversation that a request is about. */
export const subjectOf = ({ target, id, targets, agent }: WideRequest) => target || id || targets?.[0] || agent;

export function isWide(request: WideRequest): boolean {
  const named = subjectOf(request) || request.before || "";
  return Boolean(request.host || request.scope?.host || request.places) || /^[A-Za-z\d][\w.-]*\/./.test(named);
}

/** The field that an outcome's id goes in depends on whether it names its machine. */
export const isPlaces = (id: unknown): id is `${string}/${string}` => typeof id === "string" && id.includes("/");
