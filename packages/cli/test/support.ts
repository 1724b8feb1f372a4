import { existsSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { Child, until, World } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { afterAll } from "vitest";

export { REPOSITORY, readFromRepository } from "@shepherd/simulator/testing";

/** Starts the daemon, and waits until it has seen every agent and read its log. */
export async function settled(world: World) {
  await world.json(["daemon", "start", "--on-demand"]);
  await until(async () => {
    const { agents } = await world.ask("agent/list", { scope: { all: true } });
    const ready = agents.filter(({ history }) => history.binding.by !== "none" && !history.indexing);
    return ready.length === world.agents.length;
  });
}

/** A workspace with `lead`, from whose pane the tests work, and with `reviewer` and `tester`, who have each had a turn. */
export async function team() {
  return addTeam(await testWorld());
}

/** Returns a function that gives one `team` to all the tests of a file that leave it as it is. */
export function sharedTeam() {
  let world: World | undefined;
  let made: ReturnType<typeof addTeam> | undefined;
  afterAll(() => world?.close());
  async function make() {
    world = await World.start();
    return addTeam(world);
  }
  return () => (made ??= make());
}

async function addTeam(world: World) {
  const lead = world.addAgent({ kind: "pi", name: "lead", history: (agent) => agent.turn("Plan it", "Planned.") });
  const reviewer = world.addAgent({
    kind: "codex",
    name: "reviewer",
    history: (agent) => agent.turn("Hello", "Ready."),
  });
  const tester = world.addAgent({ kind: "claude", name: "tester", history: (agent) => agent.turn("Hello", "Ready.") });
  await settled(world);
  reviewer.prompt("Review the retry logic").tool("git diff --stat", "src/retry.ts | 12 ++--");
  reviewer.answer("There is a race condition in parseConfig.");
  tester.turn("テストを実行して", "認証のテストはすべて通りました ✅");
  const lastId = await until(async () => {
    const { agents } = await world.ask("agent/list", { scope: { all: true } });
    const outcomes = agents.filter(({ name }) => name !== "lead").map(({ lastOutcome }) => lastOutcome);
    return (
      outcomes.every((outcome) => outcome && outcome.text !== "Ready.") && Math.max(...outcomes.map(({ id }) => id))
    );
  });
  return { world, lead, reviewer, tester, lastId };
}

export function shell(world: World, script: string, env = world.env, program = "bash") {
  return world.own(new Child(program, ["-c", script], { env, cwd: world.home, input: "" }));
}

export function isInstalled(program: string) {
  return ["/usr/local/bin", "/usr/bin", "/bin"].some((folder) => existsSync(join(folder, program)));
}

/** Runs `command` in a tmux server of its own, which ends with the world. */
export async function terminal(world: World, command: string, env = world.env, columns = 80, rows = 24) {
  const socket = join(mkdtempSync(join(world.home, "tmux-")), "sock");
  const tmux = async (...args: string[]) => {
    const all = ["-u", "-S", socket, "-f", "/dev/null", ...args];
    return (await new Child("tmux", all, { env, cwd: world.home, input: "" }).finished).stdout;
  };
  world.defer(() => tmux("kill-server"));
  await tmux("new-session", "-d", "-x", String(columns), "-y", String(rows), command);
  let screen = "";
  return {
    press: (...keys: string[]) => tmux("send-keys", ...keys),
    type: (text: string) => tmux("send-keys", "-l", text),
    resize: (width: number) => tmux("resize-window", "-x", String(width)),
    /** Waits until the screen matches, and gives it. */
    shows: (expected: RegExp | ((screen: string) => boolean)) =>
      until(
        async () => {
          screen = await tmux("capture-pane", "-p");
          return (expected instanceof RegExp ? expected.test(screen) : expected(screen)) && screen;
        },
        { what: () => `${expected} on\n${screen}` },
      ),
  };
}
