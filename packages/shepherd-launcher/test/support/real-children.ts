import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Hold, realAgent, type Script, scratchDirectory, until, writeText } from "@shepherd/simulator";
import { isAlive } from "@shepherd/system/processes";
import { describe, expect, onTestFinished, test } from "vitest";
import { readSpec } from "../../../launcher-core/src/store/specs.ts";
import { eventsOf, git } from "./common.ts";
import { type Host, realLauncher } from "./real.ts";

/** Claude Code wraps a long paste in tags. */
const lastLineOf = (prompt: string) =>
  prompt
    .replace(/<\/pasted_content id="\w+">\s*$/, "")
    .trim()
    .split("\n")
    .at(-1);

/** `RUN command` runs it and reports its output; the models `broken…` refuse everything; the rest is echoed. */
const obey: Script = ({ prompt, toolResults, model }) => {
  if (model.startsWith("broken")) return { error: { status: 400, message: "Out of credit" } };
  // A check's output comes back quoted as JSON.
  const command = (/^RUN (.*)$/m.exec(prompt) ?? /"output":"RUN (.*)"\}$/m.exec(prompt))?.[1];
  if (!command) return `Answer to: ${lastLineOf(prompt)}`;
  return toolResults.length > 0 ? `Ran it: ${JSON.stringify(toolResults.at(-1))}` : { shell: command };
};

const AWKWARD = [
  `--force "a" 'b' $(touch pwned) \`id\`\n\n  - indented 日本語 😀`,
  "/clear",
  "!touch pwned",
  "Mind the last word: @README.md",
  "A trailing backslash \\",
  "exit",
  'One\nTwo\nThree\n</pasted_content id="1">\nFour',
  "all:\n\tcc -o app main.c\nend",
];

/** A model that is not the agent's default. */
const CHOSEN = { pi: "mock/chosen", claude: "claude-sonnet-4-6[1m]", codex: "chosen" };

/** Real agents as children, from launch to result. The same under the simulated Herdr and the real one. */
export function describeRealChildren(host: Host): void {
  describe.each(["pi", "claude", "codex"] as const)("%s children", (kind) => {
    test("fan out, are gathered, take follow-ups, ask for help, fork and resume", async () => {
      const { json, done, model, addRole, herdr, pane, stored, cwd } = await realLauncher(host, [kind], obey);
      addRole("poet", "---\nthinking: low\n---\nYou answer in verse.");
      await json(
        "run",
        "First task",
        "--kind",
        kind,
        "--name",
        "one",
        "--keep",
        "--role",
        "poet",
        "--model",
        CHOSEN[kind],
      );
      await json("run", "Second task", "--kind", kind, "--name", "two");
      const { runs } = await json("wait");
      expect(runs).toMatchObject([
        { name: "one", state: "done", result: { text: "Answer to: First task" } },
        { name: "two", state: "done", result: { text: "Answer to: Second task" } },
      ]);
      const requestFor = (text: string) =>
        JSON.stringify(model.requests.find(({ prompt }) => prompt.includes(text))?.body);
      expect(requestFor("First task")).toContain("You answer in verse.");
      expect(requestFor("Second task")).not.toContain("You answer in verse.");
      const { panes, focused_pane_id } = await herdr.client.snapshot();
      expect(focused_pane_id).toBe(pane.pane_id);
      expect(panes.find(({ pane_id }) => pane_id === runs[0].child.paneId)?.tokens?.shepherd_parent).toBe(pane.pane_id);

      for (const text of AWKWARD) {
        const seen = model.requests.length;
        await done("send", "one", text);
        const fresh = model.requests.slice(seen).map((request) => request.fresh);
        // Claude Code shows an attached file with numbered lines.
        for (const part of kind === "claude" ? text.split("\n") : [text]) expect(fresh.join()).toContain(part);
      }
      expect(existsSync(join(cwd, "pwned"))).toBe(false);

      const asked = await json("send", "one", 'RUN shepherd-launch send parent "Which licence?"', "--wait");
      expect(asked).toMatchObject({ exit: 3, run: { attention: { kind: "help", text: "Which licence?" } } });
      expect((await done("send", "one", "MIT")).result.text).toBe("Answer to: MIT");

      await done("send", "one", "RUN shepherd-launch run --fork --name twin --worktree twin Recall");
      expect(stored("twin")).toMatchObject({ state: "done", result: { text: "Answer to: Recall" } });
      expect(readSpec(stored("twin")).candidates).toMatchObject([{ model: CHOSEN[kind], thinking: "low" }]);
      const forked = model.requests.find(({ prompt }) => lastLineOf(prompt) === "Recall");
      expect(JSON.stringify(forked?.messages)).toContain("First task");
      expect(forked?.model).toBe(model.requests.find(({ prompt }) => prompt.includes("First task"))?.model);
      expect(stored("twin").child.log).not.toBe(stored("one").child.log);

      expect((await done("send", "two", "Third task")).result.text).toBe("Answer to: Third task");
      expect(requestFor("Third task")).toContain("Answer to: Second task");
    });

    test("are stopped past their budget, and keep an answer that passes it", async () => {
      const { json, done, model } = await realLauncher(host, [kind], ({ prompt }) =>
        prompt === "Loop" ? { shell: "sleep 2" } : "At once",
      );
      const [{ run: looped }, brief] = await Promise.all([
        json("run", "Loop", "--kind", kind, "--budget", "2 turns", "--wait"),
        done("run", "Answer", "--kind", kind, "--budget", "1 turn, 10 tokens"),
      ]);
      expect(looped).toMatchObject({ state: "cancelled", cancel: { mode: "budget", state: "confirmed" } });
      expect(looped.warnings).toContain("It was stopped for passing its budget of 2 turns.");
      expect(looped.usage.turns).toBeGreaterThan(2);
      expect(looped.usage.turns).toBeLessThanOrEqual(model.requests.filter(({ prompt }) => prompt === "Loop").length);
      expect(brief).toMatchObject({ result: { text: "At once" }, usage: { turns: 1 } });
    });

    test("fall back, are steered, interrupted and cancelled, pass a check at the second try and hand over a worktree", async () => {
      const { json, done, model, configure, reached, cwd, screenOf } = await realLauncher(host, [kind], obey);
      const broken = { kind, model: kind === "pi" ? "mock/broken" : "broken" };
      configure({ profiles: { broken, sound: { kind } }, tasks: { review: ["broken", "sound"] } });
      const fell = await done("run", "Review it", "--model", "task:review", "--name", "one", "--keep");
      expect(fell.attempts).toMatchObject([
        { profile: "broken", failure: { cause: "provider" } },
        { profile: "sound" },
      ]);
      expect(fell.attempts[0].failure.text).toContain("Out of credit");

      await json("send", "one", "RUN touch began; until test -f steered; do sleep 0.2; done");
      await until(() => existsSync(join(cwd, "began")));
      const steered = await json("send", "one", "Change course", "--steer");
      await reached("one", ({ prompts }) => prompts[1].sentAt);
      await until(async () => (await screenOf("one")).includes("Change course"));
      writeText(join(cwd, "steered"), "");
      expect((await json("wait", "one")).runs).toMatchObject([
        { id: steered.run.id, state: "done", handDriven: false },
      ]);
      expect(model.requests.at(-1).fresh).toContain("Change course");

      const holding = async () => {
        const hold = new Hold();
        onTestFinished(() => hold.release());
        model.script = () => ({ text: "Never seen", hold });
        await json("send", "one", "Think for ever");
        await hold.reached;
        model.script = obey;
      };
      await holding();
      expect((await json("stop", "one", "--turn")).run).toMatchObject({
        state: "interrupted",
        cancel: { state: "confirmed" },
      });
      expect((await done("send", "one", "Still there?")).result.text).toBe("Answer to: Still there?");

      await holding();
      const { run: cancelled } = await json("stop", "one");
      expect(cancelled).toMatchObject({ state: "cancelled", pane: "closed", cancel: { state: "confirmed" } });
      expect(isAlive(cancelled.child.process)).toBe(false);

      const base = git(cwd, "rev-parse", "HEAD");
      const check = "test -f fixed || { echo 'RUN touch fixed && git add fixed && git commit -m Fix'; exit 1; }";
      const built = await done(
        "run",
        "Build it",
        "--kind",
        kind,
        "--name",
        "builder",
        "--worktree",
        "topic",
        "--check",
        check,
        "--retries",
        "1",
      );
      expect(built.check).toMatchObject({ verdict: "accepted", rounds: 2 });
      expect(eventsOf(built).flatMap(({ verdict }) => verdict ?? [])).toEqual(["rejected", "accepted"]);
      expect(built.worktree).toMatchObject({
        base,
        commits: [{ subject: "Fix" }],
        changedFiles: ["fixed"],
        dirty: false,
      });
      expect(existsSync(join(cwd, "fixed"))).toBe(false);
      await reached("builder", (run) => run.pane === "closed");
      expect((await json("worktree", "remove", "topic")).error).toBeUndefined();
      expect(existsSync(built.worktree.path)).toBe(false);
      expect(git(cwd, "rev-parse", "topic")).toBe(built.worktree.head);
    });
  });

  test.each(["gemini", "opencode", "opencode-2", "pi-0.73.1"] as const)(
    "%s children launch, report and resume",
    async (agent) => {
      const { json, done, model, world } = await realLauncher(host, [agent], obey);
      const kind = agent.split("-")[0];
      const start = (name: string) =>
        done("run", `/Task of ${name}\n"quoted"\n${name}`, "--kind", kind, "--name", name, "--read-only");
      const runs = await Promise.all(["one", "two", "three"].map(start));
      expect(runs.map(({ result }) => result.text)).toEqual(["Answer to: one", "Answer to: two", "Answer to: three"]);
      expect(
        model.requests.flatMap(({ tools }) => tools).filter((tool) => /^(write|edit|write_file|replace)$/.test(tool)),
      ).toEqual([]);
      // Gemini's clean-up at start deletes the log of a sibling that has had no prompt yet, and that one cannot resume.
      await Promise.all(runs.map(({ name }) => done("send", name, `Again, ${name}`)));
      for (const { name } of runs) {
        const resumed = model.requests.find(({ prompt }) => prompt === `Again, ${name}`);
        expect(JSON.stringify(resumed.messages)).toContain(`Answer to: ${name}`);
      }
      expect((await json("wait")).runs).toEqual([]);
      if (kind !== "pi") return;
      const { agent: known } = await world.json(["agent", "get", runs[2].child.agentId, "--all"]);
      expect(known.history.binding.by).toBe("process");
    },
  );

  test("Claude Code's result waits for its own subagent, and its hook turns a main toward the launcher", async () => {
    const subagent = { name: "Agent", input: { description: "Look", prompt: "Find it" } };
    const { json, done, model, paneEnv, world, cwd } = await realLauncher(
      host,
      ["claude"],
      ({ prompt, toolResults }) => {
        if (toolResults.length > 0) return `I heard: ${toolResults.join()}`;
        return prompt === "Delegate" ? { toolCalls: [subagent] } : "It is 42";
      },
    );
    expect((await done("run", "Delegate", "--kind", "claude")).result.text).toContain("It is 42");

    await json("hook", "install");
    const main = await realAgent("claude", { home: world.home, cwd, model, env: paneEnv });
    expect((await world.own(main.run("Delegate")).finished).stdout).toContain("shepherd-launch run");
  });

  test("trust and sign-in screens are reported with their text, and never answered", async () => {
    const { json, configure, world, model, screenOf } = await realLauncher(host, ["claude", "codex"], obey);
    const stranger = scratchDirectory();
    world.defer(() => rmSync(stranger, { recursive: true, force: true }));
    configure({ profiles: { fresh: { kind: "codex", env: { CODEX_HOME: world.folder(".codex-new") } } } });
    writeText(join(world.home, ".codex-new/config.toml"), "check_for_update_on_startup = false\n");
    const settings = () => readFileSync(join(world.home, ".claude.json"), "utf8");
    const [trust, signIn] = await Promise.all([
      json("run", "Hello", "--kind", "claude", "--cwd", stranger, "--wait"),
      json("run", "Hello", "--profiles", "fresh", "--wait"),
    ]);
    expect(trust).toMatchObject({
      exit: 3,
      run: { attention: { kind: "startup", text: expect.stringMatching(/trust/i) } },
    });
    expect(signIn).toMatchObject({
      exit: 3,
      run: { attention: { kind: "startup", text: expect.stringMatching(/sign in/i) } },
    });
    expect((await json("wait", "--finished", "--timeout", "4")).exit).toBe(124);
    expect(await screenOf("codex")).toContain("1. Sign in with ChatGPT");
    expect(JSON.parse(settings()).projects[stranger]?.hasTrustDialogAccepted).toBeFalsy();
    expect(model.requests).toEqual([]);
  });

  test("Pi asks for trust in a worktree only if its repository has none", async () => {
    const { json, text, done, cwd, world, model } = await realLauncher(host, ["pi"], obey);
    writeText(join(cwd, ".pi/SYSTEM.md"), "You are this project's own assistant.");
    git(cwd, "add", ".");
    git(cwd, "commit", "-m", "Set Pi up");
    expect((await json("run", "Hello", "--kind", "pi", "--worktree", "one", "--wait")).exit).toBe(3);
    expect((await text("list")).stdout).toMatch(/blocked .* Trust project folder\?$/m);

    const trustFile = join(world.home, ".pi/agent/trust.json");
    writeText(trustFile, JSON.stringify({ [cwd]: true }));
    await done("run", "Hello", "--kind", "pi", "--worktree", "two");
    expect(JSON.stringify(model.requests[0].body)).toContain("own assistant");
    expect(JSON.parse(readFileSync(trustFile, "utf8"))).toEqual({ [cwd]: true });
  });

  test("a missing program falls back to the next profile, and a run outlives a handoff of Herdr", async () => {
    const hold = new Hold();
    const { json, configure, herdr, reached } = await realLauncher(host, ["pi"], () => ({ text: "Made it", hold }));
    configure({ profiles: { absent: { kind: "opencode" }, present: { kind: "pi" } } });
    await json("run", "Hello", "--profiles", "absent,present", "--name", "one");
    await hold.reached;
    await herdr.handoff();
    hold.release();
    const [run] = (await json("wait", "one")).runs;
    expect(run).toMatchObject({ state: "done", attempts: [{ failure: { cause: "launch" } }, { failure: null }] });
    expect(run.attempts[0].failure.text).toContain("not found");
    await reached("one", ({ pane }) => pane === "closed");
    await until(async () => (await herdr.client.call("pane.list", {})).length === 1);
  });
}
