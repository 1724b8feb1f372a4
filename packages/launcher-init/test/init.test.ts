import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { LAUNCHER_BIN } from "@shepherd/launcher-core/storage";
import { Child, writeText } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { parse } from "yaml";

function machine(programs, files) {
  const home = testFolder();
  const add = (path, text = "{}") => writeText(join(home, path), text);
  for (const program of programs) add(`bin/${program}`);
  for (const file of files) add(file);
  const path = join(home, ".shepherd/launcher.yaml");
  const run = (args, env) =>
    new Child(process.execPath, [LAUNCHER_BIN, ...args], {
      cwd: home,
      env: { HOME: home, PATH: join(home, "bin"), ...env },
    }).finished;
  return { home, path, add, run, init: (env) => run(["init", "--yes"], env), text: () => readFileSync(path, "utf8") };
}

test("shows what it would write, writes it when told to, and then has nothing to add", async () => {
  const files = [
    ".claude.json",
    ".claude-work/.claude.json",
    ".claude.bak/.claude.json",
    ".claude-squad/state.json",
    ".codex/auth.json",
  ];
  const { home, path, add, run, init, text } = machine(
    ["claude", "codex", "gemini"],
    [...files, ".pi/agent/auth.json"],
  );
  add(".shepherd/roles/auditor.md", "---\nreadOnly: true\n---\nAudit.");

  const shown = await run(["init"]);
  expect(shown.stdout).toMatch(/^gemini .* no sign of a login$/m);
  expect(shown.stdout).toMatch(/^review +codex, claude-accounts +auditor, judge, reviewer/m);
  expect(shown.stdout).toContain("+      CLAUDE_CONFIG_DIR: ~/.claude-work");
  expect(existsSync(path)).toBe(false);

  // The default home, named outright, is still the default account.
  expect((await init({ CODEX_HOME: join(home, ".codex") })).code).toBe(0);
  expect(parse(text())).toMatchObject({
    pools: { "claude-accounts": { pick: "spread", profiles: ["claude", "claude-work"] } },
    tasks: { coding: ["claude-accounts", "codex"], review: ["codex", "claude-accounts"] },
    roles: { auditor: { model: "task:review" } },
  });
  expect(parse(text()).profiles).toEqual({
    claude: { kind: "claude" },
    "claude-work": { kind: "claude", env: { CLAUDE_CONFIG_DIR: "~/.claude-work" } },
    codex: { kind: "codex" },
  });
  expect(JSON.parse((await run(["init", "--yes", "--json"])).stdout)).toMatchObject({ diff: "", written: false });
  const { roles } = JSON.parse((await run(["roles", "--json"])).stdout);
  expect(roles.filter(({ error }) => error)).toEqual([]);

  add(".claude-lab/.credentials.json");
  await init();
  expect(parse(text()).pools["claude-accounts"].profiles).toEqual(["claude", "claude-work", "claude-lab"]);
});

test("keeps the user's settings, comments, line ends, link and mode", async () => {
  const { home, path, add, init, text } = machine(
    ["claude", "codex"],
    [".claude.json", ".codex/auth.json", ".shepherd/x"],
  );
  const own = [
    "# My settings",
    "version: 1",
    "limits:",
    "    children: 4 # a small laptop",
    "",
    "profiles:",
    "    # The one I pay for",
    "    opus: {kind: claude, model: 'opus'}",
    "tasks:",
    "    review:",
    "        - opus # always first",
  ];
  add("dotfiles/launcher.yaml", `\ufeff${own.join("\r\n")}\r\n`);
  chmodSync(join(home, "dotfiles/launcher.yaml"), 0o640);
  symlinkSync(join(home, "dotfiles/launcher.yaml"), path);

  expect((await init()).code).toBe(0);
  const lines = text().slice(1).split("\r\n");
  expect(lines.filter((line) => own.includes(line)).slice(0, own.length)).toEqual(own);
  expect(parse(text()).tasks).toMatchObject({ review: ["opus", "codex"], coding: ["opus", "codex"] });
  expect([lstatSync(path).isSymbolicLink(), statSync(path).mode & 0o777]).toEqual([true, 0o640]);
});

test("leaves a pool that is an alias of another as it is", async () => {
  const { add, init, text } = machine(["claude"], [".claude.json", ".claude-work/.claude.json"]);
  const pools = "pools:\n  mine: &mine {profiles: [opus]}\n  claude-accounts: *mine\n";
  add(".shepherd/launcher.yaml", `profiles:\n  opus: {kind: claude}\n${pools}`);
  expect((await init()).code).toBe(0);
  expect(text()).toContain(pools);
});

test.each(["# Only a note\n", "profiles: # Only a note\ntasks:\n", "tasks: {} # Only a note", "---\n# Only a note\n"])(
  "adds to a config that says next to nothing: %j",
  async (before) => {
    const { add, init, text } = machine(["pi"], []);
    add(".shepherd/launcher.yaml", before);
    expect((await init()).code).toBe(0);
    expect(text()).toContain("# Only a note");
    expect(parse(text())).toMatchObject({ profiles: { pi: { kind: "pi" } }, tasks: { review: ["pi"] } });
  },
);

test.each([
  [["pi"], "version: 2\n", "Upgrade shepherd-launcher"],
  [["pi"], "limits:\n  childs: 3\n", "launcher.yaml:2:"],
  [[], "version: 1\n", "Install one"],
])("with %j and %j, refuses and changes nothing", async (programs, before, message) => {
  const { add, init, text } = machine(programs, []);
  add(".shepherd/launcher.yaml", before);
  expect(await init()).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(text()).toBe(before);
});
