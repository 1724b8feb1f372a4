import { expect, test } from "vitest";
import { realLauncher } from "./support/real.ts";

test("on macOS, where its variables cannot be read, a real Pi child does its task", async () => {
  const { done, configure } = await realLauncher("simulated", ["pi"], () => "Done on a Mac", { macos: true });
  configure({ profiles: { pi: { kind: "pi" } }, defaults: { profiles: ["pi"] } });
  expect(await done("run", "Try it")).toMatchObject({ result: { text: "Done on a Mac" } });
});
