import { appendFileSync, chmodSync } from "node:fs";
import { SIDEBAR_CONFIG } from "@shepherd/herdr/sidebar";
import { until, writeText } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { settled } from "./support.ts";

const about = async (world, area) => (await world.json(["doctor"])).findings.filter((finding) => finding.area === area);

test("reports each pane, skipped records and integrations, with no word of any conversation", async () => {
  const world = await testWorld();
  writeText(`${world.bin}/herdr`, "#!/bin/sh\necho 'pi: not installed (x)'; echo 'claude: outdated (v1 < v2) (x)'\n");
  chmodSync(`${world.bin}/herdr`, 0o755);
  const claude = world.addAgent({
    kind: "claude",
    history: (agent) => agent.turn("PRIVATE ask", "PRIVATE answer").title("PRIVATE"),
  });
  claude.pane.setTitle("PRIVATE title");
  appendFileSync(claude.logPath, 'PRIVATE damage\n{"type":"novelty"}\n{"type":"PRIVATE words here"}\n');
  world.addAgent({ kind: "pi", integration: false });
  world.herdr
    .addPane({ cwd: world.home })
    .setProcesses([{ pid: 5_999_999, name: "MainThread", argv: ["node", "/usr/bin/gemini"] }]);

  await until(async () => (await world.json(["doctor"])).skipped.length === 3);
  const { code, stdout } = await world.shepherd(["doctor"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/✓ default w1:p\d claude, by herdr: Herdr reports the session/);
  expect(stdout).toMatch(/pi: No history yet.*\n +→ Install Shepherd's Pi extension/);
  expect(stdout).toMatch(/! claude [\d.]+ skipped: .*1 damaged/);
  expect(stdout).toContain("1 unknown:novelty");
  expect(stdout).toMatch(/! claude: outdated\.\n +→ Run `herdr integration install claude`/);
  expect(stdout).toContain("HERDR_AGENT=gemini gemini");
  const everything = stdout + JSON.stringify(await world.json(["doctor"]));
  expect(everything).not.toContain("PRIVATE");
  expect(everything).not.toContain(world.home);
});

test("checks the sidebar rows in Herdr's config", async () => {
  const world = await testWorld();
  const withConfig = async (text) => {
    writeText(`${world.home}/.config/herdr/config.toml`, text);
    return about(world, "sidebar");
  };
  expect(await about(world, "sidebar")).toMatchObject([{ level: "ok", summary: "Off." }]);
  await world.json(["sidebar", "on"]);
  expect(await withConfig('# rows = [["$shepherd_last"]]\n')).toMatchObject([
    { level: "warning", fix: expect.stringContaining(SIDEBAR_CONFIG.trimEnd()) },
  ]);
  expect(await withConfig(`\uFEFF${SIDEBAR_CONFIG.replaceAll("\n", "\r\n")}`)).toMatchObject([{ level: "ok" }]);
  expect(await withConfig(`${SIDEBAR_CONFIG}[ui.sidebar.agents.rows_by_agent]\npi = [["agent"]]\n`)).toMatchObject([
    { level: "warning", summary: expect.stringContaining("rows_by_agent.pi") },
  ]);
  expect(await withConfig("a = 1\nb = = 2\n")).toMatchObject([{ summary: expect.stringContaining("at line 2") }]);
});

test("a healthy set-up gets no advice", async () => {
  const world = await testWorld();
  writeText(`${world.bin}/herdr`, "#!/bin/sh\nfor kind in pi claude codex; do echo $kind: not installed; done\n");
  chmodSync(`${world.bin}/herdr`, 0o755);
  for (const kind of ["claude", "codex", "pi"]) world.addAgent({ kind, history: (agent) => agent.turn("Hi", "Hi.") });
  await settled(world);
  const { stdout } = await world.shepherd(["doctor"]);
  expect(stdout).toContain("claude: not installed");
  expect(stdout).not.toMatch(/→|integration install/);
});

test("says when Herdr's toasts are off, or would double ours", async () => {
  const world = await testWorld();
  const withToast = async (text) => {
    writeText(`${world.home}/.config/herdr/config.toml`, `[ui.toast]\n${text}`);
    return about(world, "notify");
  };
  expect(await withToast('delivery = "herdr"')).toMatchObject([{ level: "ok", summary: "Off." }]);
  await world.json(["notify", "on"]);
  expect(await withToast("enabled = true")).toMatchObject([{ summary: expect.stringContaining("doubles") }]);
  const [off] = await withToast("");
  expect(off).toMatchObject({ level: "warning", summary: expect.stringContaining("toasts are off") });
  expect(await withToast(off.fix.replace(/.*\n/, ""))).toMatchObject([{ level: "ok", fix: null }]);
});

test("still reports when there is no Herdr and the daemon cannot start", async () => {
  const world = await testWorld();
  await world.herdr.stop();
  writeText(`${world.shepherdHome}/config.json`, "{");
  const { code, stdout } = await world.shepherd(["doctor", "--json"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    ok: false,
    findings: [
      { area: "node", level: "ok" },
      { area: "herdr", level: "warning", fix: expect.stringContaining("Start `herdr`") },
      { area: "daemon", level: "failure", summary: expect.stringContaining("config.json cannot be used") },
      { area: "sidebar" },
    ],
  });
});
