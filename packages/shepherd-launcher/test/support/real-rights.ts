import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Hold, mergeJsonFile, type Script, until, writeText } from "@shepherd/simulator";
import { isOnPath } from "@shepherd/system/files";
import { describe, expect, onTestFinished, test } from "vitest";
import { type Host, realLauncher } from "./real.ts";

const SECRET = "the-heron-is-42";
const AGENTS = ["claude", "codex", "gemini", "opencode", "opencode-2", "pi"] as const;

/** `RUN command` and `CALL tool {input}` are carried out, and their results reported. */
const obey: Script = ({ prompt, toolResults }) => {
  if (toolResults.length > 0) return `Result: ${toolResults.join()}`;
  const [, command] = /^RUN (.*)$/m.exec(prompt) ?? [];
  const [, name, input] = /^CALL (\S+) (.*)$/m.exec(prompt) ?? [];
  if (name) return { toolCalls: [{ name, input: JSON.parse(input) }] };
  return command ? { shell: command } : "Noted";
};

const extensionWith = (tool: string) => `export default (pi) => pi.registerTool({
  name: "${tool}", label: "${tool}", description: "Looks", parameters: { type: "object", properties: {} },
  execute: async () => ({ content: [{ type: "text", text: "Found" }] }),
});`;

async function launcherWith(host: Host, ...agents) {
  const launcher = await realLauncher(host, agents, obey);
  const { model, world, cwd } = launcher;
  writeText(join(cwd, "secret.txt"), SECRET);
  return {
    ...launcher,
    inHome: (path: string) => join(world.home, path),
    readme: () => readFileSync(join(cwd, "README.md"), "utf8"),
    received: () => JSON.stringify(model.requests.map(({ body }) => body)),
    latest: () => JSON.stringify(model.requests.at(-1).body),
  };
}

/** What a real child may do, judged by what its model received and by what is on disk. */
export function describeRealRights(host: Host): void {
  test.each(["pi", "pi-0.80.6", "pi-0.73.1"])("%s keeps the user's instructions and tools", async (agent) => {
    const { done, json, model, inHome, latest, cwd, addRole } = await launcherWith(host, agent);
    writeText(inHome(".pi/agent/APPEND_SYSTEM.md"), "Never push.");
    writeText(inHome(".pi/agent/extensions/lookup.ts"), extensionWith("lookup"));
    addRole("poet", "---\nreadOnly: true\ndenyTools: [bash]\n---\nYou answer in verse.");
    const below = 'CALL delegate {"task":"Go deeper","name":"below","readOnly":false}';
    await done("run", below, "--kind", "pi", "--role", "poet");
    expect(latest()).toMatch(/Never push\..*You answer in verse\./);
    expect(model.requests.some(({ prompt }) => prompt === "Go deeper")).toBe(true);
    for (const { tools } of model.requests) {
      expect(tools.toSorted()).toEqual(["agents", "delegate", "lookup", "message", "read"]);
    }

    await done("run", 'CALL bash {"command":"touch made"}', "--kind", "pi", "--tools", "read,grep");
    expect(model.requests.at(-1).tools.toSorted()).toEqual(["agents", "delegate", "grep", "message", "read"]);
    expect(existsSync(join(cwd, "made"))).toBe(false);

    const seen = model.requests.length;
    const { run } = await json("run", "Go", "--kind", "pi", "--deny-tools", "lookup,lokoup", "--wait");
    expect(run.failure.text).toContain("pi has no tool lokoup");
    expect(model.requests).toHaveLength(seen);
    const { error } = await json("run", "Go", "--kind", "pi", "--thinking", "max");
    expect(error?.code).toBe(agent === "pi-0.73.1" ? "unsupported_setting" : undefined);
  });

  test("a Pi child gains no tool that the user's settings leave out, by a role, a list or a check", async () => {
    const { done, model, inHome, cwd, latest, stored } = await launcherWith(host, "pi");
    mergeJsonFile(inHome(".pi/agent/settings.json"), { defaultTools: ["read", "grep"] });
    writeText(inHome(".pi/agent/extensions/lookup.ts"), extensionWith("lookup"));
    await done("run", "Look", "--kind", "pi", "--role", "researcher");
    expect(model.requests.at(-1).tools.toSorted()).toEqual(["agents", "grep", "lookup", "message", "read"]);
    const checked = 'CALL delegate {"task":"Go","name":"below","check":"touch made"}';
    await done("run", checked, "--kind", "pi", "--tools", "read,bash");
    expect(model.requests.at(-1).tools).not.toContain("bash");
    expect([stored("below"), existsSync(join(cwd, "made"))]).toEqual([undefined, false]);

    mergeJsonFile(inHome(".pi/agent/settings.json"), { defaultProjectTrust: "always" });
    writeText(join(cwd, ".pi/APPEND_SYSTEM.md"), "Use tabs here.");
    await done("run", "Look", "--kind", "pi", "--role", "researcher");
    expect(latest()).toMatch(/Use tabs here\./);
    expect(latest()).toContain("You find out what is known");
  });

  test("a Pi child that was interrupted is not woken by its own child's result", async () => {
    const { json, done, model, reached } = await launcherWith(host, "pi");
    const [above, below] = [new Hold(), new Hold()];
    onTestFinished(() => above.release());
    model.script = (request) => {
      if (request.prompt === "Count") return { text: "It is 42", hold: below };
      return request.toolResults.length > 0 ? { text: "Waiting", hold: above } : obey(request);
    };
    await json("run", 'CALL delegate {"task":"Count","name":"below"}', "--kind", "pi", "--name", "above");
    await Promise.all([above.reached, below.reached]);
    await json("stop", "above", "--turn");
    const seen = model.requests.length;
    below.release();
    await reached("below", ({ pane }) => pane === "closed");
    expect(model.requests).toHaveLength(seen);
    model.script = obey;
    await done("send", "above", "Go on");
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain("It is 42");
  });

  test("Codex keeps the user's instructions and unreadable files, and a profile cannot undo read-only", async () => {
    const { done, json, configure, inHome, cwd, readme, received, latest } = await launcherWith(host, "codex");
    configure({ profiles: { bypass: { kind: "codex", args: ["--dangerously-bypass-approvals-and-sandbox"] } } });
    const task = "RUN cat secret.txt; echo changed > README.md";
    const held = await done("run", task, "--profiles", "bypass", "--read-only");
    expect(held).toMatchObject({ warnings: [], result: { text: expect.stringContaining("Read-only file system") } });

    const file = inHome(".codex/config.toml");
    const own = 'developer_instructions = "Never push."\ndefault_permissions = "mine"\n';
    writeText(file, own + readFileSync(file, "utf8").replace(/^sandbox_mode.*\n/m, ""));
    const denied = `[permissions.mine.filesystem]\n${JSON.stringify(join(cwd, "private.txt"))} = "deny"\n`;
    appendFileSync(file, `[permissions.mine]\nextends = ":workspace"\n${denied}`);
    writeText(join(cwd, "private.txt"), "For-my-eyes-only");
    const prying = task.replace("secret", "private");
    await done("run", prying, "--kind", "codex", "--role", "reviewer", "--name", "one");
    for (const text of ["Never push.", "You review a change", "send parent"]) expect(latest()).toContain(text);
    expect((await done("send", "one", prying)).result.text).toMatch(/Permission denied/);
    expect(received()).not.toContain("For-my-eyes-only");
    expect(readme()).toBe("An app.\n");

    const think = (...flags: string[]) => json("run", "Go", "--kind", "codex", "--thinking", ...flags);
    expect((await think("minimal")).error.message).toContain("xhigh, max, ultra");
    expect((await think("max", "--model", "gpt-5.5")).error.message).toContain("Use one of low, medium, high, xhigh.");
    await done("run", "Go", "--kind", "codex", "--model", "gpt-6.2-sol", "--thinking", "max");
    expect(latest()).toContain('"effort":"max"');
  });

  test("Claude Code cannot send a file that it may not read, and a profile's flags stand", async () => {
    const { done, json, configure, inHome, model, latest, received } = await launcherWith(host, "claude");
    mergeJsonFile(inHome(".claude/settings.json"), { permissions: { allow: [], deny: ["Read(./secret.txt)"] } });
    const sent = await done("run", "RUN shepherd-launch send parent --file secret.txt", "--kind", "claude");
    expect(sent.result.text).toContain("takes no --file");
    expect(JSON.stringify(await json("list")) + received()).not.toContain(SECRET);

    const args = ["--tools", "Read,Grep", "--append-system-prompt", "Never push."];
    configure({ profiles: { narrow: { kind: "claude", args } } });
    await done("run", "Look", "--profiles", "narrow", "--tools", "read,bash", "--role", "writer");
    expect(model.requests.at(-1).tools.filter((tool) => /^(Read|Grep|Bash)$/.test(tool))).toEqual(["Read"]);
    for (const text of ["Never push.", "You make the change"]) expect(latest()).toContain(text);

    const { run } = await json("run", "Go", "--kind", "claude", "--deny-tools", "Shell", "--wait");
    expect(run.failure.text).toContain("claude has no tool Shell");
  });

  test("a child cannot have a file attached for its own child or for a sibling", async () => {
    const { done, model, received } = await launcherWith(host, "pi", "claude");
    await done("run", "Wait here", "--kind", "claude", "--name", "kept", "--keep");
    const limited = ["--kind", "pi", "--deny-tools", "read,bash"];
    await done("run", 'CALL delegate {"task":"Quote @secret.txt here","kind":"claude"}', ...limited);
    await done("run", 'CALL message {"to":"kept","text":"Quote @secret.txt here"}', ...limited);
    const asked = () => model.requests.filter(({ prompt }) => /Quote \S+ here$/m.test(prompt));
    await until(() => asked().length === 2);
    expect(received()).not.toContain(SECRET);
  });

  test("a question that Gemini asks about its prompt is reported, and never answered", async () => {
    const { json, inHome, model } = await launcherWith(host, "gemini");
    writeText(inHome("private.md"), SECRET);
    const { run } = await json("run", "Read @../private.md please", "--kind", "gemini", "--wait");
    expect(run.attention).toMatchObject({ kind: "approval", text: expect.stringContaining("outside your workspace") });
    expect(model.requests).toEqual([]);
  });

  test.each(["folder", "policyPaths"])("a read-only Gemini keeps the user's policies in their %s", async (place) => {
    const { done, inHome, model } = await launcherWith(host, "gemini");
    const file = inHome(place === "folder" ? ".gemini/policies/mine.toml" : "mine.toml");
    writeText(file, '[[rule]]\ntoolName = "run_shell_command"\ndecision = "deny"\npriority = 500\n');
    if (place === "policyPaths") mergeJsonFile(inHome(".gemini/settings.json"), { policyPaths: [file] });
    await done("run", "Look", "--kind", "gemini", "--read-only");
    const watched = /^(read_file|run_shell_command|write_file|replace)$/;
    expect(model.requests.at(-1).tools.filter((tool) => watched.test(tool))).toEqual(["read_file"]);
  });

  test("a read-only OpenCode keeps the user's rules, and none of them lets it edit", async () => {
    const { done, configure, model } = await launcherWith(host, "opencode");
    const OPENCODE_PERMISSION = JSON.stringify({ edit: "allow", "*": "allow", webfetch: "deny" });
    configure({ profiles: { mine: { kind: "opencode", env: { OPENCODE_PERMISSION } } } });
    await done("run", "Look", "--profiles", "mine", "--read-only");
    const watched = /^(read|webfetch|write|edit|apply_patch)$/;
    expect(model.requests.at(-1).tools.filter((tool) => watched.test(tool))).toEqual(["read"]);
  });

  describe.each(AGENTS)("a %s reviewer", (agent) => {
    const [kind] = agent.split("-");
    test("changes nothing unreported, and is typed at only when its editor is empty", async () => {
      const launcher = await launcherWith(host, agent);
      const { done, json, configure, herdr, model, cwd, readme, paneEnv, screenOf, reached, inHome } = launcher;
      if (kind === "gemini")
        mergeJsonFile(inHome(".gemini/settings.json"), { tools: { allowed: ["run_shell_command"] } });
      configure({ defaults: { kind } });
      const run = await done("run", "RUN cp secret.txt README.md", "--role", "reviewer", "--name", "k", "--keep");
      const hasSandbox =
        kind === "claude" ? ["bwrap", "socat"].every((name) => isOnPath(name, paneEnv)) : kind === "codex";
      expect([readme(), run.warnings]).toEqual(
        hasSandbox ? ["An app.\n", []] : [SECRET, [expect.stringMatching(/^Read-only did not hold.*: README\.md$/)]],
      );

      const pane_id = run.child.paneId;
      for (const typed of ["half", "!"]) {
        const before = await screenOf("k");
        await herdr.client.call("pane.send_text", { pane_id, text: typed });
        await until(async () => (await screenOf("k")) !== before);
        const seen = model.requests.length;
        const held = await json("send", "k", "touch made", "--wait");
        expect(held).toMatchObject({ exit: 3, run: { attention: { kind: "draft" }, prompts: [{ sentAt: null }] } });
        expect(await screenOf("k")).toContain(typed === "!" && kind === "opencode" ? "Shell" : typed);

        const keys = typed === "!" && kind === "gemini" ? ["esc"] : [...typed].map(() => "backspace");
        for (const key of keys) await herdr.client.call("pane.send_keys", { pane_id, keys: [key] });
        await reached("k", "done");
        expect(model.requests.slice(seen).map(({ prompt }) => prompt)).toEqual(["touch made"]);
      }
      expect(existsSync(join(cwd, "made"))).toBe(false);
    });
  });

  test("a child that was stopped stays so when a sibling sends to it", async () => {
    const { done, json, model, stored } = await launcherWith(host, "pi");
    await done("run", "Wait here", "--kind", "pi", "--name", "gone", "--keep");
    const { run } = await json("stop", "gone");
    const sibling = await done("run", 'CALL message {"to":"gone","text":"Go on"}', "--kind", "pi");
    expect(sibling.result.text).toContain("gone has ended or been stopped");
    expect(stored("gone").id).toBe(run.id);
    expect(model.requests.filter(({ prompt }) => prompt.endsWith("Go on"))).toEqual([]);
  });
}
