export type HerdrVersion = "0.7.0" | "0.8" | "0.9.3" | "0.9";

export interface Release {
  version: string;
  protocol: number;
  /** Snapshots, tokens, titles, `state_change_seq`, views, and starting or prompting agents. */
  modern: boolean;
  /** No replay, batched delivery, `events_lost`, `completion_seq`, and prompts that answer after Enter. */
  liveEvents: boolean;
  /** The kind that shows as `unknown` at rest. Its launch ends when Herdr finds this text on its screen. */
  restsAtUnknown?: { kind: string; editorText: string };
}

export const RELEASES: Record<HerdrVersion, Release> = {
  "0.7.0": { version: "0.7.0", protocol: 14, modern: false, liveEvents: false },
  "0.8": { version: "0.8.2", protocol: 20, modern: true, liveEvents: false },
  "0.9.3": {
    ...{ version: "0.9.3", protocol: 22, modern: true, liveEvents: true },
    restsAtUnknown: { kind: "codex", editorText: "Ask Codex to do anything" },
  },
  "0.9": { version: "0.9.5", protocol: 22, modern: true, liveEvents: true },
};

export const REAL_TIMING = {
  /** How often subscriptions are served. */
  pollMs: 100,
  /** The pause before a request is read when it was not there at once. */
  slowReadMs: 100,
  /** How long a connection may go without a whole request. */
  requestMs: 5000,
  /** How long a new scripted shell is busy with its rc files. */
  shellStartMs: 150,
  /** How long a newly detected agent stays `unknown`, and a launch pending. */
  settleMs: 3000,
  /** From a prompt's text to its Enter. */
  enterMs: 300,
  /** How long a prompt may have no effect before its wait gives up. */
  stallMs: 5000,
  /** How often real terminals are looked at. */
  detectMs: 300,
};

export type Timing = typeof REAL_TIMING;

/** Deadlines stay as they are, since a busy machine would trip shorter ones. */
export const QUICK_TIMING: Timing = {
  ...REAL_TIMING,
  pollMs: 10,
  slowReadMs: 2,
  shellStartMs: 20,
  settleMs: 50,
  enterMs: 20,
  detectMs: 50,
};
