export { HerdrError, isHerdrError, type TransportErrorCode } from "./error.ts";
export { type HerdrEvent, type HerdrSubscription, type LifecycleEventName, lifecycleSubscriptions } from "./events.ts";
export { HerdrReader, type HerdrStream } from "./reader.ts";
export type { AgentView, TokenPatch } from "./reader-methods.ts";
export type { CallOptions } from "./request.ts";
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
