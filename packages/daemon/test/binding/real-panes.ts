import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Keyboard, mergeJsonFile, RealHerdr, realAgent, until } from "@shepherd/simulator";
import { testModel, testWorld } from "@shepherd/simulator/testing";
import { expect } from "vitest";

// Long enough for Herdr, which looks at a screen three times a second, to see the turn.
const THINKING_MS = 1500;

const TRUST_HOOKS = /Trust all and continue/;

/** What each agent shows once it takes a prompt, its command for a new conversation, and its arguments to resume one. */
export const CONTROLS = {
  claude: { ready: /for shortcuts/, clear: "/clear", resume: (id) => `--resume ${id}` },
  codex: { ready: /GPT-5\.5 .*·/, clear: "/clear", resume: (id) => `resume ${id}` },
  gemini: { ready: /Type your message/, clear: "/clear", resume: (id) => `--resume ${id}` },
  opencode: { ready: /ctrl\+p commands/, clear: "/new", resume: (id) => `--session ${id}` },
  pi: { ready: /scripted • /, clear: "/new", resume: (_, path) => `--session '${path}'` },
};

/** Every prompt begins with its pane's label, so that any text shows whose it is. */
const labelsIn = (record) => [...JSON.stringify(record).matchAll(/\[from (\w+)\]/g)].map(([, label]) => label);

/** Codex's shared server outlives its terminals. Only the pids in this scratch home's own files are ended. */
function stopCodexServer(home) {
  const folder = `${home}/.codex/app-server-daemon`;
  for (const name of ["daemon-updater.pid", "daemon.pid"].filter((file) => readdirSync(folder).includes(file))) {
    process.kill(JSON.parse(readFileSync(`${folder}/${name}`, "utf8")).pid, "SIGKILL");
  }
}

/** With a plugin present OpenCode waits for a package that it cannot fetch here, and that Herdr's plugin never loads. */
function skipPluginInstall(world, kind) {
  const dependencies = { [kind === "kilo" ? "@kilocode/plugin" : "@opencode-ai/plugin"]: "*" };
  world.folder(`.config/${kind}/node_modules`);
  mergeJsonFile(`${world.home}/.config/${kind}/package.json`, { dependencies });
  mergeJsonFile(`${world.home}/.config/${kind}/package-lock.json`, { packages: { "": { dependencies } } });
}

function useSharedServer(home) {
  const path = `${home}/.codex/config.toml`;
  writeFileSync(path, readFileSync(path, "utf8").replace("daemon_auto_start = false", "daemon_auto_start = true"));
}

/** An answer in Markdown that is taller than a pane, so that its prompt leaves the screen. */
const longAnswer = (prompt) =>
  Array.from({ length: 60 }, (_, at) => `- **Point ${at}** of \`the answer\` to: ${prompt}`).join("\n");

/**
 * A real Herdr with one real agent set up in one folder, and a daemon whose every event is checked. Without
 * `watches`, no daemon runs until the test first asks what Shepherd shows.
 */
export async function realPanes(name, options = {}) {
  const { integration = false, prepare = (_home) => {}, sharedServer = false, watches = true } = options;
  const world = await testWorld();
  const model = await testModel(async ({ prompt, toolResults }) => {
    await sleep(THINKING_MS);
    if (prompt.endsWith(" refused")) return { error: { status: 400, message: "Scripted refusal" } };
    const command = prompt.match(/ run: (.*)/)?.[1];
    if (prompt.includes(" at length")) return `${longAnswer(prompt)}\n\nAnswer to: ${prompt}`;
    return command && toolResults.length === 0 ? { shell: command } : `Answer to: ${prompt}`;
  });
  const cwd = world.folder("code/app");
  const program = await realAgent(name, { home: world.home, cwd, model, env: world.env });
  const { kind } = program;
  const controls = CONTROLS[kind] ?? { ready: program.profile.screen.ready, clear: "/new" };
  if (sharedServer) useSharedServer(world.home);
  prepare(world.home);
  if (sharedServer) world.defer(() => stopCodexServer(world.home));
  // Claude's background sessions outlive their terminals too.
  if (kind === "claude") world.defer(() => program.spawn(["daemon", "stop", "--any"]).finished);
  const herdr = await RealHerdr.start({ home: world.home, session: "real", env: program.env });
  world.defer(() => herdr.stop());
  if (integration && /opencode|kilo/.test(kind)) skipPluginInstall(world, kind);
  if (integration) await herdr.cli("integration", "install", kind);
  const watch = watches ? world.spawn(["watch", "--all", "--json"]) : null;
  await watch?.record(({ type }) => type === "ready");
  const labels = new Map();

  async function open(label) {
    const { root_pane } = await herdr.client.call("workspace.create", { cwd });
    const pane_id = root_pane.pane_id;
    labels.set(pane_id, label);
    const keyboard = new Keyboard(herdr, pane_id);
    const agent = async () => (await world.json(["agent", "read", pane_id, "--all"])).agent;
    async function waitFor(what, condition) {
      try {
        await until(condition, { timeoutMs: 60_000, what: `${label}: ${what}` });
      } catch (cause) {
        const shown = JSON.stringify(await agent().catch(String), null, 1);
        throw new Error(`${cause.message}\n${await keyboard.screen()}\n${shown}`, { cause });
      }
    }

    const status = async () => (await herdr.client.call("pane.get", { pane_id })).agent_status;
    const rests = () => until(async () => /idle|done/.test(await status()));
    const said = (text) => `[from ${label}] ${text}`;
    const prompts = async () => (await agent()).messages.filter(({ role }) => role === "user").map(({ text }) => text);

    return {
      id: pane_id,
      agent,
      keyboard,
      status,
      waitFor,
      async start(args = "") {
        // Herdr knows Gemini by its process name, which Node 24 hides.
        const hint = program.profile.isOptional ? "" : kind;
        const command = `clear; HERDR_AGENT=${hint} ${kind} ${program.args.join(" ")} ${args}`;
        const { ready } = controls;
        // An earlier run's last screen may still show, until the shell has cleared the command line with it.
        await keyboard.submit(command, (screen) => !screen.includes("HERDR_AGENT="));
        await keyboard.waitFor((screen) => ready.test(screen) || TRUST_HOOKS.test(screen));
        if (TRUST_HOOKS.test(await keyboard.screen())) {
          await keyboard.answer(TRUST_HOOKS, "down", /› .*Trust all and continue/);
          await keyboard.press("enter", ready);
        }
        await rests();
        if (watch) await waitFor("rest", async () => /idle|done/.test((await agent()).agentStatus));
      },
      async quit() {
        const id = watch && (await agent()).id;
        await keyboard.submit(program.profile.quit, async () => (await status()) === "unknown");
        await watch?.record((event) => event.change === "removed" && event.agent.id === id);
      },
      /** Starts a new conversation, after one that has had an answer. */
      clear: () =>
        keyboard.submit(
          controls.clear,
          (screen) => !screen.includes("Answer to") || screen.includes("New session started!"),
        ),
      /** Sends a prompt, and waits until its answer is this pane's outcome or, with no daemon, on its screen. */
      async ask(text) {
        await keyboard.submit(said(text), () => model.requests.some(({ prompt }) => prompt.includes(said(text))));
        if (!watch) return keyboard.waitFor(new RegExp(`Answer to: .?from ${label}.? ${text}`)).then(rests);
        const isAnswer = (event) => event.type === "outcome" && event.text === `Answer to: ${said(text)}`;
        await waitFor(`the answer to ${text}`, () => watch.records().some(isAnswer));
      },
      isUnbound: (code) => waitFor(code, async () => (await agent()).history.binding.code === code),
      /** Waits until Shepherd shows exactly these prompts as the pane's conversation. */
      shows: (...texts) =>
        waitFor(
          `the prompts ${texts}`,
          async () => JSON.stringify(await prompts()) === JSON.stringify(texts.map(said)),
        ),
    };
  }

  function expectNoMixUp() {
    const events = watch.records().filter(({ agent }) => agent);
    expect(events.flatMap(labelsIn)).not.toEqual([]);
    expect(events.filter((event) => labelsIn(event).some((label) => label !== labels.get(event.agent.paneId)))).toEqual(
      [],
    );
  }

  /** Each answer was announced once, and nothing else was. */
  function expectAnswersOnly() {
    const outcomes = watch.records().filter(({ type }) => type === "outcome");
    const summaries = outcomes.map(({ outcome, text }) => `${outcome} ${text}`);
    expect(
      summaries.filter((summary) => !summary.startsWith("completed Answer to")),
      summaries.join("\n"),
    ).toEqual([]);
    expect(summaries).toEqual([...new Set(summaries)]);
  }

  return { world, model, program, herdr, watch, open, expectNoMixUp, expectAnswersOnly };
}
