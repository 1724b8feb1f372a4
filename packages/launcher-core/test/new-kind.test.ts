import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { bareEnvironment } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";

/** Two more lines of the registry: a kind with the least that a `launch` needs, and a kind with none. */
const NEW_KINDS = `
  const described = (kind) => ({ kind, label: kind, capabilities: {}, homes: { variable: "ACME_HOME", defaultFolder: ".acme" } });
  export const readable = described("readable");
  export const acme = {
    ...described("acme"),
    launch: async () => ({
      command: () => ({ args: [] }),
      maxInstructionBytes: 0,
      editor: { draft: () => "", keepsTabs: true },
      interruptKeys: ["esc"],
      login: { folder: ".acme", files: [], variables: [] },
    }),
  };`;

const SCRIPT = `
  (await import("node:module")).registerHooks({
    load(url, context, next) {
      const loaded = next(url, context);
      return url.endsWith("/agents/src/registry.ts") ? { ...loaded, source: loaded.source + ${JSON.stringify(NEW_KINDS)} } : loaded;
    },
  });
  const { openContext, planRun } = await import(${JSON.stringify(join(import.meta.dirname, "../src/index.ts"))});
  const context = await openContext({ self: { key: "main", group: "main", kind: null, depth: 0 } });
  const plan = (request) =>
    planRun(context, { task: "Go", ...request }).then(({ settings }) => settings.candidates[0].kind, ({ message }) => message);
  const requests = [{ kind: "acme", role: "reviewer" }, { kind: "acme", thinking: "high" }, { kind: "readable" }, { kind: "pi" }];
  console.log(JSON.stringify(await Promise.all(requests.map(plan))));`;

test("a new kind is offered exactly when its descriptor has a launch", () => {
  const home = testFolder();
  const options = { cwd: home, env: bareEnvironment(home), encoding: "utf8" } as const;
  expect(JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", SCRIPT], options))).toEqual([
    "acme",
    expect.stringContaining("acme cannot"),
    expect.stringMatching(/acme.*pi/),
    "pi",
  ]);
});
