import { realAgent } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { realLauncher } from "./support/real.ts";

test.each(["claude", "codex", "gemini", "opencode", "opencode-2", "pi"])(
  "real %s resumes a conversation from outside Herdr",
  async (name) => {
    const answer = ({ prompt }) => (prompt.includes("Second") ? "Pelican." : "Walrus.");
    const { world, model, trust, done } = await realLauncher("simulated", [name], answer);
    const cwd = world.folder("elsewhere");
    await trust(cwd);
    const agent = await realAgent(name, { home: world.home, cwd, model });
    await world.own(agent.run("First prompt")).finished;
    const [{ id, sessionId }] = (await world.json(["history", "list"])).conversations;

    const run = await done("run", "Second prompt", "--resume", id);
    expect(run).toMatchObject({ cwd, child: { sessionId }, result: { text: "Pelican." } });
    const asked = model.requests.findLast(({ prompt, tools }) => prompt.includes("Second") && tools.length > 0);
    expect(JSON.stringify(asked.messages)).toMatch(/First prompt.*Walrus.*launched by another agent/);
  },
);
