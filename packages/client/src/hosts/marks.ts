// Fixes what a wait is for, on whichever machine each of its targets is.
import type { WaitMark } from "@shepherd/protocol/routes";
import { type Machine, placesOf } from "./names.ts";
import { isWide, type WideScope } from "./wide-request.ts";
import { askEach, type Machines, theOnly, type Unreachable } from "./widen.ts";

export interface WaitRequest {
  scope: WideScope;
  targets: string[];
  /** An outcome's id, or `Places`. */
  after?: number | string | undefined;
}

export interface Marked {
  marks: (WaitMark & { machine: Machine })[];
  unreachable: Unreachable[];
}

export async function markWidely({ scope, targets, after }: WaitRequest, machines: Machines): Promise<Marked> {
  const unreachable = new Map<string, Unreachable>();
  const markOne = async (target: string) => {
    const request = { scope, targets: [target] };
    if (!isWide(request)) return { machine: null, reply: await machines.send(null, "agent/mark", request, false) };
    const asked = await askEach("agent/mark", request, { ...machines, isForDisplay: false });
    for (const each of asked.unreachable) unreachable.set(each.host, each);
    return theOnly(asked.answers, target);
  };
  const found = await Promise.all(targets.map(markOne));
  const used = found.map(({ machine }) => machine);
  const known = [null, ...machines.hosts.map(({ name }) => name)];
  const places = placesOf(after, typeof after === "string" ? known : [...new Set(used)]);

  const marks = found.flatMap(({ machine, reply }, index) =>
    reply.marks.map((mark) => {
      const place = places.get(machine);
      return {
        ...(place === undefined ? mark : { agentId: mark.agentId, after: place }),
        target: targets[index],
        machine,
      };
    }),
  );
  const distinct = new Map(marks.map((mark) => [`${mark.machine}/${mark.agentId}`, mark]));
  return { marks: [...distinct.values()], unreachable: [...unreachable.values()] };
}
