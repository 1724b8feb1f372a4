// What the two ends of an ssh connection agree on. After one line of greeting, it carries the socket API over HTTP/2.

/** The greeting is this and a version. Whatever a shell's start-up files print before it is skipped. */
export const GREETING = "shepherd-relay ";

/** Answers with the host's time, once its daemon has answered or is known to be absent. */
export const PING = "ping";

/** See `isRetry` in the protocol. */
export const RETRY_HEADER = "shepherd-retry";

/** All that one machine may ask of another. Nothing here changes anything but the asker's own inbox. */
export const RELAYED_CALLS = [
  "daemon/status",
  "agent/list",
  "agent/get",
  "agent/read",
  "agent/mark",
  "agent/wait",
  "inbox",
  "search",
  "history/list",
  "history/read",
  "export",
  "usage",
  "files",
  "digest",
] as const;
export type RelayedCall = (typeof RELAYED_CALLS)[number];

export const isRelayed = (route: string): route is RelayedCall => RELAYED_CALLS.some((name) => name === route);

/** A long reply must not wait for a round trip after every 64 KiB, nor keep other requests out. Memory is in MB. */
export const WINDOW_BYTES = 16 << 20;
export const SESSION_OPTIONS = { settings: { initialWindowSize: WINDOW_BYTES / 4 }, maxSessionMemory: 1000 };
