import { DUMMY_KEY, type Profile } from "../profile.ts";

export const profile: Profile = {
  releases: { kimi: { package: "@moonshot-ai/kimi-code", version: "2.11.1", ignoreScripts: true } },
  isOptional: true,
  configure({ url }) {
    return {
      KIMI_MODEL_NAME: "scripted",
      KIMI_MODEL_API_KEY: DUMMY_KEY,
      KIMI_MODEL_BASE_URL: `${url}/v1`,
      KIMI_MODEL_PROVIDER_TYPE: "openai",
      KIMI_DISABLE_TELEMETRY: "1",
      KIMI_CODE_NO_AUTO_UPDATE: "1",
    };
  },
  args: ({ approvals }) => (approvals ? [] : ["--yolo"]),
  headless: (prompt) => ({ args: ["-p", prompt] }),
  resume: () => ["-c"],
  screen: { ready: /context:/, working: /working/, blocked: /↵ confirm/ },
  compaction: { command: "/compact", done: /ompact/ },
  quit: "/exit",
  logs: {
    files: ".kimi-code/sessions/*/*/agents/main/wire.jsonl",
    sessionId: /(session_[\w-]{36})/,
    beside: ".kimi-code/sessions/*/*/state.json",
  },
};
