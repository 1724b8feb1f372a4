import { chmodSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { openContext, planRun } from "@shepherd/launcher-core";
import { writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { launcherFor } from "./support/common.ts";
import { scriptedLauncher, shareDaemon } from "./support/scripted.ts";

shareDaemon();

async function withPlans(env = {}) {
  const launcher = await scriptedLauncher();
  const { world, main } = launcher;
  const context = await openContext({ env: { ...world.envOf(main), ...env }, cwd: main.cwd });
  const plan = async (request = {}) => (await planRun(context, { task: "Do it", ...request })).settings;
  return { ...launcher, plan, project: join(main.cwd, ".shepherd") };
}

test("roles come from the project, the user, packs and the package, and each error is shown with its line", async () => {
  const { json, addRole, configure, project, world, plan } = await withPlans();
  const pack = world.folder("pack");
  configure({ packs: ["~/pack"] });
  for (const folder of [pack, world.shepherdHome]) addRole("tester", "User's", folder);
  addRole("packed", "Pack's", pack);
  addRole("reviewer", "\ufeff---\r\nkind: pi\r\ntools: read, grep\r\nmodel:\r\n---\r\nProject's\r\n", project);
  addRole("typo", "---\nkind: pi\nmodle: big\n---\nText");
  addRole("inline", "---\nprofiles:\n  - { kind: codex }\n---\nText");
  addRole("impossible", "---\nkind: codex\ntools: [read]\n---\nText");
  await json("trust");

  const roles = Object.fromEntries((await json("roles")).roles.map((role) => [role.name, role]));
  const sources = ["reviewer", "tester", "packed", "planner"].map((name) => roles[name].source);
  expect(sources).toEqual(["project", "user", "pack", "shipped"]);
  expect(roles.typo.error).toMatch(/typo\.md:3: unknown key modle\. The keys here are: kind, model,/);
  expect(roles.inline.error).toMatch(/inline\.md:3: profiles: must be a name\. .* in launcher\.yaml/);
  expect(roles.impossible.error).toContain("codex cannot be limited");
  expect(await plan({ role: "reviewer" })).toMatchObject({ roleText: "Project's", tools: ["read", "grep"] });
  await expect(plan({ role: "typo" })).rejects.toMatchObject({ code: "invalid_role" });
});

test("the call beats the role, which beats the config", async () => {
  const { addRole, configure, plan, world } = await withPlans();
  configure({ defaults: { kind: "pi", model: "small", thinking: "low", retries: 1, timeout: "1h" } });
  addRole("deep", "---\nmodel: large\nretries: 2\n---\nThink.");
  writeText(join(world.home, ".claude/skills/tidy/SKILL.md"), "Keep it tidy.");
  expect(await plan({ role: "deep", retries: 3, skills: "tidy" })).toMatchObject({
    candidates: [{ kind: "pi", model: "large", thinking: "low" }],
    retries: 3,
    timeoutMs: 3_600_000,
    roleText: expect.stringMatching(/^Think\..*Keep it tidy\.$/s),
  });
  expect((await plan({ kind: "gemini" })).candidates).toMatchObject([{ kind: "gemini", model: null, thinking: null }]);
});

test("models, budgets and the watchdog are set in a call, a role or the config", async () => {
  const { addRole, configure, plan } = await withPlans();
  configure({ defaults: { watchdog: true, budget: { usd: 5, tokens: 1000 } } });
  addRole("thrifty", "---\nmodel: [large, small]\nbudget: 40 turns, 2M tokens\n---\nThink.");
  expect(await plan({ role: "thrifty", budget: "$1.5", instructions: "In French." })).toMatchObject({
    candidates: [
      { kind: "claude", model: "large" },
      { kind: "claude", model: "small" },
    ],
    budget: { turns: 40, tokens: 2_000_000, usd: 1.5 },
    roleText: "Think.\n\nIn French.",
  });
  expect((await plan({ kind: "pi" })).watchdog).toBe(true);
  await expect(plan({ watchdog: true })).rejects.toThrow("claude cannot run the watchdog");
  await expect(plan({ model: "large,task:review" })).rejects.toThrow("task:NAME stands alone");
  for (const budget of ["", "40", "2 dollars", "0 turns", "1.5 turns"])
    await expect(plan({ budget })).rejects.toThrow(/^budget/);
});

test("a role can fork, unless the call says otherwise", async () => {
  const { addRole, plan, main } = await withPlans();
  addRole("twin", "---\nfork: true\n---\nAdvise.");
  main.turn("Hello", "Hello yourself");
  expect((await plan({ role: "twin" })).fork).toMatchObject({ kind: "claude", sessionId: main.sessionId });
  expect((await plan({ role: "twin", fork: false })).fork).toBeNull();
});

test("the subagents of Claude Code and Pi are roles once trusted, and never have more rights than their files give", async () => {
  const { json, plan, world, main } = await withPlans();
  const define = (path: string, frontMatter: string, root = main.cwd) =>
    writeText(join(root, path), `---\n${frontMatter}\n---\nBe thorough.\n`);
  define(
    ".claude/agents/review/audit.md",
    `name: auditor
description: Use it when: code changes. <example>
Context: a change
user: "Look at it"
</example>
tools: Read, Grep, Bash(git log:*, git diff:*), mcp__github__get_issue, docker
disallowedTools: Write, MultiEdit
model: haiku
effort: low
maxTurns: 12
color: red
memory: project`,
  );
  define(".claude/agents/planning.md", "description: >\n  Plans.\ntools: *\nmodel: inherit\npermissionMode: plan");
  define(".claude/agents/guarded.md", "description: Guarded\nhooks:\n  PreToolUse: []");
  define(".claude/agents/apart.md", "isolation: worktree");
  writeText(join(main.cwd, ".claude/agents/README.md"), "Our agents.\n\n---\n\nMore.");
  define(".pi/agents/bare.md", "extensions:\nexcludeTools: bash\nmodel: large\nfallbackModels: small\nskills: false");
  define(".pi/agents/mute.md", "tools: none");
  define(".pi/agents/wary.md", "readOnly: true\ndenyTools: bash\ndeny-tools: edit\ndisallowed-tools: write");
  define(".pi/agent/agents/reviewer.md", "name: reviewer\ntools:\n  - read\n  - web_search", world.home);
  define(".pi/agent/agents/off.md", "enabled: false", world.home);

  await expect(plan({ role: "auditor" })).rejects.toMatchObject({ code: "untrusted_project" });
  expect((await json("run", "Go", "--wait")).run.warnings).toEqual([]);
  await json("trust");
  const roles = Object.fromEntries((await json("roles")).roles.map((role) => [role.name, role]));
  expect([roles.reviewer.source, roles["pi:reviewer"].source, roles.README]).toEqual(["shipped", "user", undefined]);
  expect(roles.auditor.settings.description).toMatch(/^Use it when: code changes/);
  expect(roles.guarded.error).toMatch(/guarded\.md:3: hooks: the launcher cannot enforce this/);
  expect(roles.off.error).toContain("turned off");

  expect(await plan({ role: "auditor" })).toMatchObject({
    candidates: [{ kind: "claude", model: "haiku", thinking: "low" }],
    tools: ["read", "grep"],
    denyTools: ["write", "edit"],
    budget: { turns: 12 },
    spawn: false,
    roleText: "Be thorough.",
  });
  expect((await json("run", "Go", "--role", "auditor", "--wait")).run.warnings[0]).toContain(
    "without memory, the tool Bash(git log:*, git diff:*), the tool mcp__github__get_issue, the tool docker",
  );
  await expect(plan({ role: "auditor", kind: "codex" })).rejects.toThrow("cannot be limited");
  expect(await plan({ role: "planning" })).toMatchObject({
    readOnly: true,
    tools: null,
    candidates: [{ model: null }],
  });
  await expect(plan({ role: "apart" })).rejects.toThrow("must work in a worktree");
  expect(await plan({ role: "bare" })).toMatchObject({
    candidates: [
      { kind: "pi", model: "large" },
      { kind: "pi", model: "small" },
    ],
    tools: expect.arrayContaining(["read", "edit"]),
    denyTools: ["bash"],
  });
  expect((await plan({ role: "mute" })).tools).toEqual([]);
  expect(await plan({ role: "wary" })).toMatchObject({ readOnly: true, denyTools: ["write", "bash", "edit"] });
  expect((await plan({ role: "pi:reviewer" })).tools).toEqual(["read", "web_search"]);

  define(".pi/agents/mute.md", "tools: bash");
  await expect(plan({ role: "mute" })).rejects.toThrow("has changed since you trusted");
});

test("a default home is never passed, and the caller's own account is", async () => {
  const { configure, plan, world } = await withPlans({ CLAUDE_CONFIG_DIR: "/accounts/mine" });
  const account = (CLAUDE_CONFIG_DIR: string) => ({ kind: "claude", env: { CLAUDE_CONFIG_DIR } });
  configure({
    profiles: { usual: account("~/.claude/"), work: account("$HOME/.claude-work"), bare: { kind: "claude" } },
  });
  expect((await plan({ profiles: "usual,work,bare" })).candidates.map(({ env }) => env)).toEqual([
    {},
    { CLAUDE_CONFIG_DIR: join(world.home, ".claude-work") },
    { CLAUDE_CONFIG_DIR: "/accounts/mine" },
  ]);
});

test("a role says whether its agent may launch others, and others like itself", async () => {
  const { as, addRole, working } = await scriptedLauncher();
  addRole("leaf", "---\nspawn: false\n---\n");
  addRole("boss", "Lead.");
  const [leaf, boss] = await Promise.all([working("leaf", ["--role", "leaf"]), working("boss", ["--role", "boss"])]);
  const tries = [
    as(leaf).json("run", "Go"),
    as(boss).json("run", "Go", "--role", "boss"),
    as(boss).json("run", "Go", "--role", "leaf", "--wait"),
  ];
  expect((await Promise.all(tries)).map(({ error }) => error?.code)).toEqual([
    "spawn_denied",
    "spawn_denied",
    undefined,
  ]);
});

test("a newer or a damaged config is refused, and left as it is", async () => {
  const { plan, world } = await withPlans();
  const file = join(world.shepherdHome, "launcher.yaml");
  const faults = [
    ["version: 2\nnovel: true\n", /format 2\. Upgrade/],
    ["defaults:\n  timeout: soon\n", /launcher\.yaml:2: defaults\.timeout/],
    ["pools:\n  a: {profiles: [a]}\ndefaults: {profiles: a}", /lists itself/],
    ["a: [\n", /launcher\.yaml:\d/],
  ] as const;
  for (const [text, message] of faults) {
    writeText(file, text);
    await expect(plan()).rejects.toThrow(message);
    expect(readFileSync(file, "utf8")).toBe(text);
  }
});

test("the Claude hook redirects the Agent tool inside Herdr alone, and has an off switch", async () => {
  const { as, main, world, json, configure } = await scriptedLauncher({ built: true });
  const ask = async (caller, tool_name = "Agent") => {
    const { code, stdout, stderr } = await caller.spawn(["hook", "claude"], JSON.stringify({ tool_name })).finished;
    expect([code, stderr]).toEqual([0, ""]);
    return stdout && JSON.parse(stdout).hookSpecificOutput.permissionDecision;
  };
  const outside = launcherFor(world, world.env, main.cwd);
  const callers = [
    as(main),
    outside,
    as(main, { SHEPHERD_LAUNCH_HOOK: "off" }),
    as(main, { SHEPHERD_LAUNCH_DEPTH: "3" }),
  ];
  expect(await Promise.all([...callers.map((caller) => ask(caller)), ask(as(main), "Bash")])).toEqual([
    "deny",
    "",
    "",
    "",
    "",
  ]);
  configure({ hook: false });
  expect(await ask(as(main))).toBe("");

  const file = join(world.home, ".claude/settings.json");
  const own = {
    model: "opus",
    hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "audit" }] }] },
  };
  writeText(file, JSON.stringify(own));
  chmodSync(file, 0o700);
  await json("hook", "install");
  await json("hook", "install");
  expect(JSON.parse(readFileSync(file, "utf8")).hooks.PreToolUse).toHaveLength(2);
  await json("hook", "uninstall");
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual(own);
  expect(statSync(file).mode & 0o777).toBe(0o700);
});
