import { defineConfig } from "vitest/config";

const AGENTS = "packages/*/test/**/*.agents.test.ts";
const END_TO_END = "packages/*/test/**/*.e2e.test.ts";
const INSTALL = "packages/*/test/**/*.install.test.ts";

function project(name: string, timeout: number, include: string, more: { exclude?: string[]; retry?: number } = {}) {
  return { test: { name, include: [include], testTimeout: timeout, hookTimeout: timeout, ...more } };
}

export default defineConfig({
  test: {
    // Most tests wait on child processes, so even a small machine has room for two files at once.
    maxWorkers: Math.max(2, navigator.hardwareConcurrency - 1),
    projects: [
      project("default", 90_000, "packages/*/test/**/*.test.ts", { exclude: [AGENTS, END_TO_END, INSTALL] }),
      // A real agent's editor now and then drops a key on a busy machine.
      project("agents", 240_000, AGENTS, { retry: 2 }),
      project("e2e", 300_000, END_TO_END),
      project("install", 600_000, INSTALL),
    ],
  },
});
