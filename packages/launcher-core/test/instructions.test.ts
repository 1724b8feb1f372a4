import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test, vi } from "vitest";

vi.mock("../src/install.ts", async (original) => ({
  ...(await original()),
  isOnPath: () => false,
  LAUNCHER_BIN: "/Users/o'neil/My Tools/cli.mjs",
}));

test("a child is told the launcher's path as one word of its shell", async () => {
  // Other test files share this worker's modules, with and without the mock.
  vi.resetModules();
  onTestFinished(() => void vi.resetModules());
  const { LAUNCHER_COMMAND } = await import("../src/supervisor/instructions.ts");
  const words = execFileSync("/bin/sh", ["-c", `printf '%s\\n' ${LAUNCHER_COMMAND}`], { encoding: "utf8" });
  expect(words).toBe("/Users/o'neil/My Tools/cli.mjs\n");
});
