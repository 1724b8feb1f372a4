import { existsSync } from "node:fs";
import { join } from "node:path";
import { Child, until, type World } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";

export { REPOSITORY, readFromRepository } from "@shepherd/simulator/testing";

/** Lists every agent once each has been seen and its log bound. */
export function settled(world: World) {
  return until(async () => {
    const { agents } = await world.json(["agent", "list", "--all"]);
    const ready = agents.filter(({ history }) => history.binding.by !== "none" && !history.indexing);
    return ready.length === world.agents.length && agents;
  });
}

/** A workspace with `lead`, from whose pane the tests work, and with `reviewer` and `tester`, who have each had a turn. */
export async function team() {
  const world = await testWorld();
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
  const waited = await world.json(["agent", "wait", "reviewer", "tester", "--after", "0"], { from: lead });
  return { world, lead, reviewer, tester, lastId: Math.max(...waited.outcomes.map(({ id }) => id)) };
}

export function shell(world: World, script: string, env = world.env, program = "bash") {
  return world.own(new Child(program, ["-c", script], { env, cwd: world.home, input: "" }));
}

export function isInstalled(program: string) {
  return ["/usr/local/bin", "/usr/bin", "/bin"].some((folder) => existsSync(join(folder, program)));
}

/** Runs `command` in a tmux server of the world's own. */
export async function terminal(world: World, command: string, env = world.env, columns = 80, rows = 24) {
  const tmux = async (...args: string[]) => {
    const all = ["-u", "-S", join(world.home, "tmux.sock"), "-f", "/dev/null", ...args];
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
