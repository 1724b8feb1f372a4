import { dirname, join } from "node:path";
import { shellQuote } from "@shepherd/base/shell";
import type { AgentDescriptor } from "../descriptor.ts";
import { homesAt } from "../shared/homes.ts";
import { isObject } from "../shared/json.ts";
import { homeOf, plainName } from "./paths.ts";

const RECORD_TYPES: unknown[] = ["session_meta", "turn_context", "response_item", "event_msg"];

export const codex: AgentDescriptor = {
  kind: "codex",
  label: "Codex",
  program: /(^|\/)codex(\.js|-(aarch64|x86_64)[\w-]*)?$/,
  homes: homesAt("CODEX_HOME", ".codex"),
  capabilities: { sharedServer: { sessionVariable: "CODEX_THREAD_ID" }, spinsWhileOpening: true },
  integration: "only older releases of Codex need it",
  recognise: ({ type, payload }) => (RECORD_TYPES.includes(type) && isObject(payload) ? "lines" : null),
  logIdentity: ({ path }) => join(homeOf(path) ?? dirname(path), plainName(path)),
  resume: ({ path, sessionId }) => ({
    command: ["codex", "resume", sessionId],
    account: homeOf(path),
    warning: path.includes("/archived_sessions/")
      ? `It is archived, so run \`codex unarchive ${shellQuote(sessionId)}\` first.`
      : undefined,
  }),
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
  launch: async () => (await import("./launch.ts")).launch,
};
