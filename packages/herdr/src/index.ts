export { type CallOptions, HerdrClient, type HerdrStream } from "./client.ts";
export { HerdrError, isHerdrError, type TransportErrorCode } from "./error.ts";
export { type HerdrEvent, type HerdrSubscription, type LifecycleEventName, lifecycleSubscriptions } from "./events.ts";
export type { AgentView, HerdrParams, MoveDestination, TokenPatch, ViewFilter, WaitOptions } from "./params.ts";
export type { HerdrMethod, HerdrResult } from "./results.ts";
export * from "./schemas.ts";
export {
  DEFAULT_SESSION,
  type HerdrSession,
  herdrConfigDir,
  isListening,
  listSessions,
  sessionNameOf,
  sessionSocketPath,
} from "./sessions.ts";
