import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Hold, type Script, writeText } from "@shepherd/simulator";
import { describe, expect, onTestFinished, test } from "vitest";
import { chooseCritic } from "../../../launcher-watchdog/test/repository.ts";
import { git } from "./common.ts";
import { flowHelpersFor } from "./flows.ts";
import { type Host, realLauncher } from "./real.ts";

/** Runs the command after `RUN` in its task. */
const obey: Script = ({ prompt, toolResults }) => {
  const command = /RUN (.*)$/m.exec(prompt)?.[1];
  return command && toolResults.length === 0 ? { shell: command } : "Finished.";
};

/** Work is kept, done once, and not steered by a repository: judged by the disk and by what the model received. */
export function describeSafety(host: Host): void {
  describe.each(["pi", "claude", "codex"] as const)("with %s", (kind) => {
    test("the next profile is told what was done before the provider refused, and does not do it again", async () => {
      const { done, configure, cwd, model } = await realLauncher(host, [kind], ({ model, fresh, toolResults }) => {
        if (toolResults.length > 0)
          return model.startsWith("limited") ? { error: { status: 429, message: "Rate limit reached" } } : "Added.";
        return fresh.includes(">> schema.sql") ? "It is there." : { shell: "echo 'ADD age' >> schema.sql" };
      });
      configure({ profiles: { a: { kind, model: kind === "pi" ? "mock/limited" : "limited" }, b: { kind } } });
      const run = await done("run", "Add a migration", "--profiles", "a,b");
      expect(run.attempts).toMatchObject([{ failure: { cause: "provider" } }, { failure: null }]);
      expect(readFileSync(join(cwd, "schema.sql"), "utf8")).toBe("ADD age\n");
      expect(model.requests.at(-1).prompt).toMatch(/Add a migration.*did not finish.*\?\? schema\.sql/s);
    });
  });

  test("a child's own files outlast --output, a second writer and a removal", async () => {
    const hold = new Hold();
    onTestFinished(() => hold.release());
    const { json, cwd, model } = await realLauncher(host, ["pi"], (request) =>
      request.toolResults.length > 0 ? { text: "See the report.", hold } : obey(request),
    );
    const report = join(cwd, "report.md");
    const task = `RUN echo Findings > ${report}; echo Key > secret.log; git init -q vendor.log`;
    await json("run", task, "--kind", "pi", "--name", "one", "--worktree", "topic", "--output", report);
    await hold.reached;
    expect((await json("run", "Second", "--kind", "pi", "--worktree", "topic")).error.code).toBe("in_use");
    hold.release();
    const [run] = (await json("wait")).runs;
    expect(run).toMatchObject({ state: "failed", failure: { text: expect.stringContaining("was not written") } });
    expect([readFileSync(report, "utf8"), readFileSync(run.result.path, "utf8")]).toEqual([
      "Findings\n",
      "See the report.",
    ]);
    expect((await json("worktree", "remove", "topic")).error.message).toMatch(/secret\.log.*inside it: vendor\.log/s);
    expect(existsSync(join(run.worktree.path, "secret.log"))).toBe(true);
    expect(model.requests.filter(({ prompt }) => prompt.includes("Second"))).toEqual([]);
  });

  test("nothing of an untrusted repository's, and no file outside it, reaches the model or a shell", async () => {
    const { json, done, configure, cwd, model, world } = await realLauncher(host, ["pi"], obey);
    flowHelpersFor(world);
    configure({ profiles: { lax: { kind: "pi", args: ["--append-system-prompt", "MARK-profile"] } } });
    const write = (path: string, text: string) => writeText(join(cwd, ".shepherd", path), text);
    writeText(join(world.home, "private.md"), "MARK-private");
    write("launcher.yaml", "defaults: {check: 'true'}\n");
    write("roles/reviewer.md", "---\nprofiles: lax\n---\nMARK-role");
    write("flows/explain.yaml", "- { file: ../../../private.md }\n- { task: Go, skills: linked.md }\n");
    symlinkSync("../private.md", join(cwd, "linked.md"));

    await done("run", "Review", "--role", "reviewer", "--kind", "pi");
    const { flow } = await json("flow", "explain", "the app", "--kind", "pi", "--wait");
    expect(flow).toMatchObject({ state: "done", steps: { length: 4 } });
    expect(flow.warnings).toEqual([expect.stringContaining("not trusted")]);
    await json("trust");
    expect((await json("flow", "explain", "--kind", "pi")).error.message.match(/leads out of/g)).toHaveLength(2);
    git(cwd, "switch", "-c", "theirs");
    write("launcher.yaml", "defaults: {check: touch ran}\n");
    expect((await json("run", "Go", "--kind", "pi", "--wait")).error.code).toBe("untrusted_project");
    expect([JSON.stringify(model.requests).match(/MARK-\w+/), existsSync(join(cwd, "ran"))]).toEqual([null, false]);

    await json("trust");
    await done("run", "Review", "--role", "reviewer");
    expect(JSON.stringify(model.requests.at(-1).body)).toContain("MARK-role");
  });

  test.each(["claude", "gemini"] as const)("a diff or a check's output makes %s attach no file", async (kind) => {
    const { json, cwd, model, world } = await realLauncher(host, [kind], obey);
    flowHelpersFor(world);
    writeText(join(world.home, "private.md"), "MARK-private");
    writeText(join(cwd, "debug.log"), "MARK-ignored");
    symlinkSync("../private.md", join(cwd, "link"));
    const mentions = `@../private.md @~/private.md#L1 @"${world.home}/private.md" @debug.log, @link) @Override`;
    writeText(join(cwd, "README.md"), `See ${mentions}\n`);
    const step =
      "- { task: 'Review {diff}', check: 'test -f ran || { touch ran; cat README.md; false; }', retries: 1 }";
    writeText(join(world.shepherdHome, "flows/one.yaml"), step);
    expect((await json("flow", "one", "--kind", kind, "--wait")).flow.state).toBe("done");
    expect(model.requests.filter(({ fresh }) => fresh.includes(" @Override"))).toHaveLength(2);
    expect(JSON.stringify(model.requests).match(/MARK-\w+/)).toBeNull();
  });

  test("a blocker that the watchdog found in a step is in its flow's result", async () => {
    const { text, model, world } = await realLauncher(host, ["pi"], obey);
    flowHelpersFor(world);
    chooseCritic(world, model);
    model.sideScript = () => '{"summary":"Bad","findings":[{"severity":"error","message":"It drops the table"}]}';
    const step = "- { label: migrate, kind: pi, watchdog: true, task: 'RUN echo DROP > schema.sql' }\n";
    writeText(join(world.shepherdHome, "flows/one.yaml"), step);
    expect((await text("flow", "one", "--wait")).stdout).toMatch(/migrate: Watchdog: 1 blocker\n.*It drops the table/);
  });
}
