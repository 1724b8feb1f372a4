// How what is on another machine is named from this one.
import { ShepherdError } from "@shepherd/base/errors";

/** A host's name, or null for this machine. */
export type Machine = string | null;

export const ALL = "all";
export const LOCAL = "local";
export const HOST_NAME = /^[A-Za-z\d][\w.-]{0,31}$/;

export const machineNamed = (name: string): Machine => (name === LOCAL ? null : name);
export const nameOn = (machine: Machine, name: string | number) => `${machine ?? LOCAL}/${name}`;

/** `machine` is undefined unless the text is `NAME/…`. */
export function splitName(text: string): { machine?: Machine; name: string } {
  const [, host = "", name = ""] = /^([^/]+)\/(.+)$/s.exec(text) ?? [];
  return HOST_NAME.test(host) ? { machine: machineNamed(host), name } : { name: text };
}

const NAMES = new Set(["id", "ref", "paneId", "agentId", "parentId", "conversationId", "conversationIds"]);

/** A host's reply with `NAME/` before each id and ref, so that whatever a person or a model is shown is a target. */
export function qualified<Value>(value: Value, machine: Machine): Value {
  const walk = (item: unknown, key: string): unknown => {
    if (typeof item === "string") return NAMES.has(key) ? nameOn(machine, item) : item;
    if (typeof item !== "object" || item === null || key === "arguments") return item;
    if (Array.isArray(item)) return item.map((each) => walk(each, key));
    return Object.fromEntries(Object.entries(item).map(([name, each]) => [name, walk(each, name)]));
  };
  return machine === null ? value : (walk(value, "") as Value);
}

/** Each machine numbers its own outcomes, so a place among those of several is a list: `local/12,box/7`. */
export type Places = Map<Machine, number>;

export const formatPlaces = (places: Places) => Array.from(places, ([machine, id]) => nameOn(machine, id)).join(",");

/** A bare id will do for one machine. So will 0 for any number of them, since it comes before every outcome. */
export function placesOf(given: number | string | undefined, machines: Machine[]): Places {
  if (given === undefined) return new Map();
  if (typeof given === "number") {
    if (machines.length === 1 || given === 0) return new Map(machines.map((machine) => [machine, given]));
    const example = formatPlaces(new Map(machines.slice(0, 2).map((machine) => [machine, given])));
    throw new ShepherdError("usage", `Each machine numbers its own outcomes, so say whose is meant: ${example}.`);
  }
  const places: Places = new Map();
  for (const { machine, name } of given.split(",").map(splitName)) {
    if (machine === undefined || !/^\d{1,15}$/.test(name) || places.has(machine))
      throw new ShepherdError("usage", `"${given}" should name one outcome of each machine, as in local/12,box/7.`);
    if (!machines.includes(machine))
      throw new ShepherdError("usage", `${nameOn(machine, name)} is not on a machine that is asked. Check --host.`);
    places.set(machine, Number(name));
  }
  return places;
}
