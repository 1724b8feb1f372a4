import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Config, loadRoles } from "@shepherd/launcher-core/settings";
import { Hold, until, writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../launcher-core/src/install.ts";
import { git } from "../../shepherd-launcher/test/support/common.ts";
import { flowHelpersFor } from "../../shepherd-launcher/test/support/flows.ts";
import { realLauncher } from "../../shepherd-launcher/test/support/real.ts";

const TASK = "Greet the user by name";

const ROLES = loadRoles(new Config({ env: { HOME: "/nonexistent" }, cwd: "/" }));
const roleOf = ({ messages }) =>
  ROLES.find(({ text }) => messages.some((message) => message.text.includes(text)))?.name ?? "main";

/** Writers really write, and a reviewer in a loop objects until the diff that it is shown has the fix. */
function act(request) {
  const { prompt, toolResults } = request;
  const role = roleOf(request);
  if (role === "writer" && toolResults.length === 0) {
    const commit = prompt.includes("commit it") ? " && git add . && git commit -qm Greet" : "";
    return { shell: `echo ${prompt.includes("Say please") ? "please" : "hello"} >> greeting.txt${commit}` };
  }
  if (prompt.includes("Divide it into slices")) return "- the north\n- the south";
  if (prompt.startsWith("Review the") && !prompt.includes("+please")) return "Say please.\nVERDICT: blocker";
  const slice = /Your slice: (.*)/.exec(prompt)?.[1];
  return `The ${role} reports${slice ? ` on ${slice}` : ""}.${prompt.includes("`VERDICT: clean`") ? "\nVERDICT: clean" : ""}`;
}

async function piLauncher(script = act) {
  const launcher = await realLauncher("simulated", ["pi"], script);
  const turns = () => launcher.model.requests.filter(({ toolResults }) => toolResults.length === 0);
  return { ...launcher, ...flowHelpersFor(launcher.world), turns, roles: () => turns().map(roleOf).join(" ") };
}

const LOOP = "writer reviewer writer reviewer";
const RECIPES = {
  "plan-write-validate": { roles: "planner planner writer reviewer reviewer", lastSees: ["+hello"] },
  research: {
    roles: /^(researcher explorer|explorer researcher) planner$/,
    lastSees: ["The researcher reports", "The explorer reports"],
  },
  "review-loop": { roles: LOOP, lastSees: ["+hello\n+please"] },
  arena: { roles: "writer writer writer judge", lastSees: ["-a in ", "-b in ", "-c in ", "1 commit", "+hello"] },
  swarm: { roles: "explorer explorer explorer editor", lastSees: ["reports on the north", "reports on the south"] },
  interrogate: {
    roles: "skeptic skeptic skeptic judge",
    lastSees: ["## contracts\n\nThe skeptic reports", "+A draft"],
  },
  explain: { roles: "explorer explorer explorer editor", lastSees: ["## why it is so\n\nThe explorer reports"] },
  feature: { roles: `explorer explorer planner ${LOOP} verifier`, lastSees: ["The planner reports"] },
  "bug-fix": { roles: `reproducer planner ${LOOP} verifier`, lastSees: ["The reproducer reports"] },
};

test("every shipped recipe is run here", () => {
  const shipped = readdirSync(join(PACKAGE_ROOT, "flows")).map((file) => file.replace(".yaml", ""));
  expect([...Object.keys(RECIPES), "oracle"].sort()).toEqual(shipped.sort());
});

test.each(Object.entries(RECIPES))("%s runs to its end with real Pi children", async (name, expected) => {
  const { json, cwd, turns, roles } = await piLauncher();
  writeText(join(cwd, "draft.md"), "A draft\n");
  const { flow, answer, error } = await json("flow", name, TASK, "--kind", "pi", "--wait");
  expect(error ?? flow).toMatchObject({ state: "done", reason: null });
  expect(roles()).toEqual(typeof expected.roles === "string" ? expected.roles : expect.stringMatching(expected.roles));
  expect(answer).toContain(`The ${roleOf(turns().at(-1))} reports`);
  for (const text of expected.lastSees) expect(turns().at(-1).prompt).toContain(text);
  for (const turn of turns()) {
    expect(turn.prompt).toContain(TASK);
    expect(turn.tools.includes("write")).toBe(["writer", "reproducer", "verifier"].includes(roleOf(turn)));
  }
  expect(existsSync(join(cwd, "greeting.txt"))).toBe(name !== "arena" && roles().includes("writer"));
  expect(git(cwd, "branch", "--list", "arena/*").split("\n").filter(Boolean)).toHaveLength(name === "arena" ? 3 : 0);
  expect(flow.steps.every(({ usage }) => usage.tokens > 0)).toBe(true);
});

test("oracle advises from a fork of the Pi that asks", async () => {
  const script = (request) => {
    if (roleOf(request) === "oracle") return "Turn back.";
    if (!request.prompt.includes("Ask the oracle")) return "We will use XML.";
    return request.toolResults.length > 0
      ? JSON.stringify(request.toolResults)
      : { shell: "shepherd-launch flow oracle --wait" };
  };
  const { done, model } = await piLauncher(script);
  await done("run", "Choose a format", "--kind", "pi", "--name", "lead", "--keep");
  expect((await done("send", "lead", "Ask the oracle")).result.text).toContain("Turn back.");
  const oracle = model.requests.find((turn) => roleOf(turn) === "oracle");
  expect(JSON.stringify(oracle.messages)).toContain("We will use XML.");
  expect(oracle.tools.filter((tool) => tool === "write" || tool === "edit")).toEqual([]);
});

test("a flow killed midway finishes after a resume, and no step is done twice", async () => {
  const hold = new Hold();
  const script = (request) => (roleOf(request) === "reviewer" ? { text: act(request), hold } : act(request));
  const { json, kill, roles, stored, cwd } = await piLauncher(script);
  const { flow } = await json("flow", "review-loop", TASK, "--kind", "pi");
  await hold.reached;
  await kill(flow);
  const crashed = (await json("flow", "show", flow.id)).flow;
  expect(crashed.state).toBe("crashed");
  hold.release();
  await until(() => stored(crashed.steps[1].name).state === "done", { timeoutMs: 120_000 });

  expect(await json("flow", "resume", flow.id, "--wait")).toMatchObject({ exit: 0, flow: { state: "done" } });
  expect(roles()).toBe(LOOP);
  expect(readFileSync(join(cwd, "greeting.txt"), "utf8")).toBe("hello\nplease\n");
});

test("after init, Claude Code writes and Codex reviews a long diff", async () => {
  const script = ({ prompt, fresh, toolResults }) => {
    if (prompt.includes("VERDICT"))
      return fresh.includes("+\tcc -o last @last.c") ? "VERDICT: clean" : "The diff is cut.";
    return toolResults.length > 0
      ? "Written."
      : { shell: "for n in $(seq 900) last; do printf '\\tcc -o %s @%s.c\\n' $n $n; done > Makefile" };
  };
  const launcher = await realLauncher("simulated", ["claude", "codex"], script);
  flowHelpersFor(launcher.world);
  expect(await launcher.json("init", "--yes")).toMatchObject({ written: true });
  const { flow } = await launcher.json("flow", "review-loop", TASK, "--wait");
  expect(flow).toMatchObject({ state: "done", steps: [{ agent: "claude" }, { agent: "codex", verdict: "clean" }] });
});
