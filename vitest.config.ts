import { join } from "node:path";
import { defineConfig } from "vitest/config";

const AGENTS = "packages/*/test/**/*.agents.test.ts";
const END_TO_END = "packages/*/test/**/*.e2e.test.ts";
const INSTALL = "packages/*/test/**/*.install.test.ts";

function project(name: string, timeout: number, include: string, exclude: string[] = []) {
  return {
    test: {
      name,
      include: [include],
      exclude,
      testTimeout: timeout,
      hookTimeout: timeout,
      // A worker keeps its modules from one file to the next, so a test must undo whatever it mocks or stubs.
      isolate: false,
      setupFiles: ["packages/simulator/src/assertion-guard.ts"],
      // The tests start the same Node programs thousands of times.
      env: { TEST_COMPILE_CACHE: join(import.meta.dirname, "node_modules/.cache/node-compile") },
    },
  };
}

export default defineConfig({
  test: {
    // Most tests wait on child processes, so even a small machine has room for two files at once.
    maxWorkers: Math.max(2, navigator.hardwareConcurrency - 1),
    projects: [
      project("default", 90_000, "packages/*/test/**/*.test.ts", [AGENTS, END_TO_END, INSTALL]),
      project("agents", 240_000, AGENTS),
      project("e2e", 300_000, END_TO_END),
      project("install", 600_000, INSTALL),
    ],
  },
});
