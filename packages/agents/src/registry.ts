// Every kind of agent whose logs Shepherd reads. Nothing else lists them.
export { claude } from "./claude/index.ts";
export { codex } from "./codex/index.ts";
export { copilot } from "./copilot/index.ts";
export { gemini } from "./gemini/index.ts";
export { grok } from "./grok/index.ts";
export { hermes } from "./hermes/index.ts";
export { kilo } from "./kilo/index.ts";
export { kimi } from "./kimi/index.ts";
export { omp } from "./omp/index.ts";
export { opencode } from "./opencode/index.ts";
export { pi } from "./pi/index.ts";
export { qwen } from "./qwen/index.ts";
