// Every kind of agent whose logs Shepherd reads. Nothing else in the product lists them.
export { claude } from "./claude/index.ts";
export { codex } from "./codex/index.ts";
export { gemini } from "./gemini/index.ts";
export { kilo } from "./kilo/index.ts";
export { omp } from "./omp/index.ts";
export { opencode } from "./opencode/index.ts";
export { pi } from "./pi/index.ts";
