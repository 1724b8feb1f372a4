import { join } from "node:path";
import { mergeJsonFile } from "../../files.ts";
import { DUMMY_KEY, type Profile, type Release } from "../profile.ts";

function release(scope: string, version: string): Release {
  // An older Pi otherwise gets the newest of its sibling packages, and fails on import.
  const overrides = Object.fromEntries(
    ["pi-ai", "pi-tui", "pi-agent-core"].map((name) => [`${scope}/${name}`, version]),
  );
  return { package: `${scope}/pi-coding-agent`, version, overrides, ignoreScripts: true };
}

export const profile: Profile = {
  releases: {
    pi: release("@earendil-works", "1.11.0"),
    "pi-0.80.6": release("@earendil-works", "0.80.6"),
    "pi-0.73.1": release("@mariozechner", "0.73.1"),
  },
  configure({ home, url }) {
    const model = { id: "scripted", reasoning: true, input: ["text", "image"], contextWindow: 200_000 };
    mergeJsonFile(join(home, ".pi", "agent", "models.json"), {
      providers: { mock: { baseUrl: url, api: "anthropic-messages", apiKey: DUMMY_KEY, models: [model] } },
    });
    mergeJsonFile(join(home, ".pi", "agent", "settings.json"), {
      defaultProvider: "mock",
      defaultModel: "scripted",
      quietStartup: true,
      retry: { maxRetries: 2, baseDelayMs: 100 },
      compaction: { keepRecentTokens: 10 },
    });
    return { PI_OFFLINE: "1", PI_TELEMETRY: "0", PI_SKIP_VERSION_CHECK: "1" };
  },
  args: () => [],
  headless: (prompt) => ({ args: ["-p"], input: prompt }),
  resume: () => ["--continue"],
  screen: { ready: /\/200k/, working: /Working(\.\.\.| ─)/ },
  compaction: { command: "/compact", done: /Compacted from/ },
  quit: "/quit",
  logs: { files: ".pi/agent/sessions/*/*.jsonl", sessionId: /"id":"(.+?)"/ },
};
