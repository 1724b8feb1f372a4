import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";

/**
 * One value for a Pi session, made by whichever extension asks first. Pi gives each extension its own copy of every
 * module, so the value is shared through Pi's event bus, whose listeners run before `emit` returns.
 */
export function oncePerSession<Value>(pi: ExtensionAPI, name: string, create: () => Value): Value {
  const channel = `shepherd:${name}`;
  const offers: Value[] = [];
  pi.events.emit(channel, offers);
  if (offers.length > 0) return offers[0] as Value;
  const value = create();
  const withdraw = pi.events.on(channel, (asked) => (asked as Value[]).push(value));
  pi.on("session_shutdown", () => withdraw());
  return value;
}

/** Plain data that outlives `/reload`, `/new` and `/resume`. The name carries a version, as the code may have changed. */
export function oncePerProcess<Value>(name: string, initial: Value): Value {
  const slots = globalThis as Record<symbol, Value | undefined>;
  const slot = Symbol.for(`shepherd:${name}`);
  slots[slot] ??= initial;
  return slots[slot];
}
