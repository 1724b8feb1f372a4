import { setTimeout as sleep } from "node:timers/promises";
import { realAgent, until } from "../src/index.ts";
import { testModel } from "../src/testing.ts";

const ENTER_DELAY_MS = 500;
// Herdr calls an agent idle while it is still loading, and what is typed then is lost.
const FIRST_SCREENS = {
  claude: /❯/,
  codex: /Ask Codex/,
  gemini: /Type your message/,
  opencode: /Ask anything/,
  pi: /scripted/,
};

/** A real agent with a model of its own, set up in a new pane of a world whose panes have real shells. */
export async function realPane(world, name, script) {
  const model = await testModel(script);
  const agent = await realAgent(name, { home: world.home, cwd: world.folder(name), model, env: world.env });
  const { kind } = agent;
  const pane = world.herdr.addPane({ cwd: agent.cwd, env: agent.env });
  const waitFor = (condition) => until(condition, { what: () => `${condition}\n${pane.screen}`, timeoutMs: 120_000 });
  const atRest = () => waitFor(() => ["idle", "done"].includes(pane.status));
  const press = (...keys) => world.herdr.client.call("pane.send_keys", { pane_id: pane.id, keys });
  return {
    model,
    pane,
    waitFor,
    async open(firstScreen = FIRST_SCREENS[kind]) {
      pane.run([kind, ...agent.args].join(" "));
      await waitFor(() => firstScreen.test(pane.screen));
    },
    press,
    async prompt(text) {
      await atRest();
      await world.herdr.client.call("pane.send_text", { pane_id: pane.id, text });
      await waitFor(() => pane.screen.includes(text));
      // An Enter hard on the heels of text counts as part of a paste.
      await sleep(ENTER_DELAY_MS);
      await press("enter");
    },
  };
}
