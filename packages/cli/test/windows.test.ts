import { join } from "node:path";
import { BUILT_CLI, BUILT_LAUNCHER, Child } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";

const AS_WINDOWS = 'data:text/javascript,Object.defineProperty(process,"platform",{value:"win32"})';
const TOOLCHAIN = join(import.meta.dirname, "../../../scripts/toolchain.mjs");

test.each([
  ["shepherd", [BUILT_CLI, "agent", "list"]],
  ["shepherd-launch", [BUILT_LAUNCHER, "list"]],
  ["an npm script", [TOOLCHAIN, "node", "--version"]],
])("on Windows, %s says that it needs WSL", async (_, args) => {
  const home = testFolder();
  const child = new Child(process.execPath, ["--import", AS_WINDOWS, ...args], { env: { HOME: home }, cwd: home });
  expect(await child.finished).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("needs WSL") });
});
