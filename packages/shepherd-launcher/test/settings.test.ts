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
