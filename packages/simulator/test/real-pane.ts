import { Keyboard, realAgent } from "../src/index.ts";
import { testModel } from "../src/testing.ts";

/** A real agent with a model of its own, set up in a new pane of a world whose panes have real shells. */
export async function realPane(world, name, script) {
  const model = await testModel(script);
  const agent = await realAgent(name, { home: world.home, cwd: world.folder(name), model, env: world.env });
  const pane = world.herdr.addPane({ cwd: agent.cwd, env: agent.env });
  const keyboard = new Keyboard(world.herdr, pane.id);
  const { ready, working } = agent.profile.screen;
  return {
    model,
    pane,
    keyboard,
    async open(firstScreen = ready) {
      pane.run([agent.kind, ...agent.args].join(" "));
      await keyboard.waitFor(firstScreen);
    },
    /** Waits for the agent to take prompts, and then until this one has reached the model. */
    async prompt(text) {
      await keyboard.waitFor((screen) => ready.test(screen) && !working.test(screen) && /idle|done/.test(pane.status));
      await keyboard.submit(text, () => model.requests.some(({ prompt }) => prompt === text));
    },
  };
}
