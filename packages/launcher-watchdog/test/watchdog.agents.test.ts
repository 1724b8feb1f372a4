import { join } from "node:path";
import { REAL_PIS, until } from "@shepherd/simulator";
import { testModel, testWorld } from "@shepherd/simulator/testing";
import { describe, expect, test } from "vitest";
import { RpcPi } from "../../shepherd-pi/test/rpc-pi.ts";
import { addCritic, installServer, PLANTED, repository } from "./repository.ts";

const LAUNCHER = join(import.meta.dirname, "../../shepherd-launcher");
const FIXED = "export const port: number = 8080;\n";
const writing = (content) => ({ toolCalls: [{ name: "write", input: { path: "src/port.ts", content } }] });

async function watchedPi(version) {
  const world = await testWorld();
  const repo = repository(world.folder("code/app"));
  const model = await testModel(({ fresh, toolResults }) => {
    if (toolResults.length > 0) return "Done.";
    if (fresh.includes("TS2322")) return writing(FIXED);
    return fresh.includes("Plant") ? writing(PLANTED) : "Nothing to do.";
  });
  addCritic(world, model);
  const pi = await RpcPi.start(world, version, { model, cwd: repo.root, args: ["-e", LAUNCHER] });
  const statusIs = (detail) =>
    until(() => pi.status("watchdog") === `◎ Watchdog · ${detail}`, {
      what: () => `${detail}, not ${pi.status("watchdog")}`,
    });
  return { world, repo, model, pi, statusIs };
}

describe.each(REAL_PIS)("%s", (version) => {
  test("a planted type error and the reviewer's concern go back once, and the fix passes", async () => {
    const { world, model, pi, statusIs } = await watchedPi(version);
    installServer(world.bin);
    const concern = { severity: "warning", file: "src/port.ts", line: 1, message: "A port is no string" };
    model.sideScript = ({ fresh }) => JSON.stringify({ findings: fresh.includes(`+${PLANTED}`) ? [concern] : [] });
    expect(await pi.command("/watchdog model")).toContain("/watchdog model second/critic");
    expect(await pi.command("/watchdog model scripted")).toContain("Choose another model");
    await pi.command("/watchdog model second/critic");
    expect(await pi.command("/watchdog on")).toBe("The watchdog is on. The reviewer is second/critic.");

    await pi.turn("Plant it");
    await statusIs("passed");
    expect(pi.cards).toMatchObject([[{ label: "Watchdog", state: "blockers" }]]);
    expect(pi.wakes[0][0].split("\n")).toEqual([
      "blocker src/port.ts:1 (typescript): TS2322 Type 'string' is not assignable to type 'number'.",
      "concern src/port.ts:1 (reviewer): A port is no string",
    ]);
    expect(model.sideRequests.map((request) => request.model)).toEqual(["critic", "critic"]);

    await pi.turn("Anything else?");
    await pi.reload();
    expect(await pi.command("/watchdog check")).toBe("Watchdog: passed");
    expect(model.sideRequests).toHaveLength(2);
    expect(pi.events("extension_error")).toEqual([]);
  });

  test("the diff stays with the provider in use, whatever other provider Pi could reach", async () => {
    const { model, pi, statusIs } = await watchedPi(version);
    model.sideScript = () => '{"summary":"Sound","findings":[{"severity":"warning","message":"Odd port"}]}';
    expect(await pi.command("/watchdog model critic")).toContain("Did you mean second/critic?");
    expect(await pi.command("/watchdog on")).toContain("The reviewer is mock/scripted, which also does the work.");
    await pi.turn("Plant it");
    await until(() => pi.cards.length > 0);
    await statusIs("1 concern");
    expect(model.sideRequests.map((request) => request.model)).toEqual(["scripted"]);
  });

  test("it is off by default, and neither a missing server nor a failing reviewer is a pass", async () => {
    const { model, pi, statusIs } = await watchedPi(version);
    await pi.turn("Plant it");
    expect(await pi.command("/watchdog")).toBe("The watchdog is off.");
    expect(model.sideRequests).toEqual([]);

    model.sideScript = () => ({ error: { status: 400, message: "No credit" } });
    expect(await pi.command("/watchdog check")).toMatch(
      /incomplete\n.*typescript-language-server is not on PATH.*\n.*No credit/,
    );
    await statusIs("incomplete");
    expect(pi.cards).toEqual([]);
  });
});

test("it can be on in every new Pi, and the reviewer thinks at its own level", async () => {
  const { world, repo, model, pi } = await watchedPi("pi");
  model.sideScript = () => '{"findings":[]}';
  expect(await pi.command("/watchdog thinking hard")).toContain("Use one of off, minimal");
  expect(await pi.command("/watchdog thinking off")).toBe("The reviewer's thinking level is off.");
  expect(await pi.command("/watchdog default on")).toContain("The watchdog is on.");

  const next = await RpcPi.start(world, "pi", { model, cwd: repo.root, args: ["-e", LAUNCHER] });
  await next.turn("Plant it");
  await until(() => next.status("watchdog")?.includes("incomplete"));
  await next.command("/watchdog thinking high");
  await next.command("/watchdog check");
  const thinks = ({ body }) => body.thinking?.type === "enabled";
  expect([model.requests[0], ...model.sideRequests].map(thinks)).toEqual([true, false, true]);
  expect(await next.command("/watchdog default off")).toContain("The watchdog is off.");
});
