import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Hold, mergeJsonFile, realAgent, type Script, until, writeText } from "@shepherd/simulator";
import { expect, onTestFinished, test } from "vitest";
import { type Host, realLauncher } from "./real.ts";

const WRITE = 'CALL write {"path":"made.txt","content":"x"}';

/** The last line of a prompt is carried out if it is `RUN command` or `CALL tool {input}`, and otherwise repeated. */
const obey: Script = ({ prompt, messages, toolResults }) => {
  if (messages.at(-1).role === "tool") return `Result: ${toolResults.join()}`;
  const line = prompt.split("\n").at(-1);
  const [, name, input] = /^CALL (\S+) (.*)$/.exec(line) ?? [];
  if (name) return { toolCalls: [{ name, input: JSON.parse(input) }] };
  return line.startsWith("RUN ") ? { shell: line.slice(4) } : `Answer to: ${line}`;
};

async function launcher(host: Host) {
  const rig = await realLauncher(host, ["opencode-2"], obey);
  rig.configure({ defaults: { kind: "opencode" } });
  const inHome = (path: string) => join(rig.world.home, path);
  /** Runs a turn through the shared server, as the user's own OpenCode does. */
  async function runShared(prompt: string) {
    const own = await realAgent("opencode-2", { home: rig.world.home, cwd: rig.cwd, model: rig.model });
    expect((await rig.world.own(own.run(prompt)).finished).code).toBe(0);
  }
  return { ...rig, inHome, runShared };
}

/** What is particular to OpenCode 2 as a child, judged by what its model received and by what is on disk. */
export function describeRealOpenCode2(host: Host): void {
  test("a read-only OpenCode 2 and its subagent keep the user's instructions and rules, and cannot edit", async () => {
    const { done, model, inHome, cwd, runShared } = await launcher(host);
    const allowEdits = { permissions: [{ action: "edit", resource: "*", effect: "allow" }] };
    writeText(inHome(".config/opencode/AGENTS.md"), "Never push.");
    mergeJsonFile(inHome(".config/opencode/opencode.json"), {
      permissions: [{ action: "webfetch", resource: "*", effect: "deny" }],
      agents: { build: allowEdits, general: allowEdits },
    });
    const subagent = { agent: "general", description: "Write", prompt: WRITE };
    await done("run", `CALL subagent ${JSON.stringify(subagent)}`, "--read-only", "--name", "one");
    await done("send", "one", WRITE);
    expect(model.requests.filter(({ prompt }) => prompt.endsWith(WRITE))).toHaveLength(4);
    for (const { tools, body } of model.requests) {
      expect(tools.filter((tool) => /^(read|webfetch|write|edit|patch)$/.test(tool))).toEqual(["read"]);
      expect(JSON.stringify(body)).toContain("Never push.");
    }
    expect(existsSync(join(cwd, "made.txt"))).toBe(false);
    expect(existsSync(inHome(".local/state/opencode/service.json"))).toBe(false);

    await runShared(WRITE);
    expect(readFileSync(join(cwd, "made.txt"), "utf8")).toBe("x");
  });

  test("OpenCode 2 takes a model, and forks into a worktree, while the user's shared server runs", async () => {
    const { done, json, model, stored, runShared } = await launcher(host);
    await runShared("The user's own");
    await done("run", "First task", "--model", "mock/small", "--name", "one", "--keep");
    expect(model.requests.at(-1)).toMatchObject({ model: "small", prompt: "First task" });

    const fork = "shepherd-launch run --fork --name twin --worktree twin --model mock/scripted --read-only 'RUN pwd'";
    await done("send", "one", `RUN ${fork}`);
    const twin = stored("twin");
    expect(twin).toMatchObject({ state: "done", result: { text: `Result: ${twin.worktree.path}\n` } });
    const forked = model.requests.findLast(({ prompt }) => prompt.endsWith("\nRUN pwd"));
    expect(JSON.stringify(forked.messages)).toContain("Answer to: First task");
    expect([forked.model, forked.tools.includes("edit")]).toEqual(["scripted", false]);
    expect(model.requests.at(-1).tools).toContain("edit");

    await done("send", "one", "RUN shepherd-launch run Inherit");
    expect(model.requests.find(({ prompt }) => prompt === "Inherit").model).toBe("small");

    const { run } = await json("run", "Hello", "--model", "unqualified", "--wait");
    expect(run).toMatchObject({ state: "failed", failure: { text: expect.stringContaining("PROVIDER/MODEL") } });
  });

  test("OpenCode 2's result waits for its subagent", async () => {
    const { json, model } = await launcher(host);
    const subagent = new Hold();
    model.script = (request) => {
      if (request.prompt.endsWith("\nFind it")) return { text: "It is 42", hold: subagent };
      return request.prompt.startsWith("<subagent") ? "I heard 42" : obey(request);
    };
    const input = { agent: "general", description: "Look", prompt: "Find it", background: true };
    await json("run", `CALL subagent ${JSON.stringify(input)}`, "--name", "one");
    await until(() => model.requests.some(({ toolResults }) => toolResults.length > 0));
    expect((await json("wait", "one", "--timeout", "3")).exit).toBe(124);
    subagent.release();
    expect((await json("wait", "one")).runs).toMatchObject([{ state: "done", result: { text: "I heard 42" } }]);
  });

  test("the shared server of OpenCode 2 takes up no child that is running, or was stopped, when it starts", async () => {
    const { done, json, model, runShared, reached } = await launcher(host);
    const endless = new Hold();
    onTestFinished(() => endless.release());
    model.script = (request) =>
      /^Think$/m.test(request.prompt) ? { text: "Never seen", hold: endless } : obey(request);
    const question = {
      questions: [{ question: "Which?", header: "Pick", options: [{ label: "A", description: "A" }] }],
    };
    const background = { agent: "general", description: "Look", prompt: "Think", background: true };
    await json("run", `CALL question ${JSON.stringify(question)}`, "--name", "asking");
    await json("run", `CALL subagent ${JSON.stringify(background)}`, "--name", "delegating");
    await json("run", "Think", "--name", "running");
    await reached("asking", "blocked");
    await until(() => model.requests.filter(({ prompt }) => /^Think$/m.test(prompt)).length === 2);
    for (const name of ["asking", "delegating"]) expect((await json("stop", name)).run.state).toBe("cancelled");

    const seen = model.requests.length;
    await runShared("The user's own");
    await done("run", "Another");
    expect(model.requests.slice(seen).map(({ prompt }) => prompt)).toEqual(["The user's own", "Another"]);
  });
}
