import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { descriptorOf } from "@shepherd/agents/kinds";
import { Keyboard, OPTIONAL_AGENTS, realAgent, until } from "@shepherd/simulator";
import { testModel, testWorld } from "@shepherd/simulator/testing";
import { describe, expect, test } from "vitest";

describe.each(["claude", "codex", "gemini", "opencode", "opencode-2", "pi", ...OPTIONAL_AGENTS])("real %s", (name) => {
  test.each(["the default", "another"])(
    "goes on with a conversation in %s account, by the printed line",
    async (which) => {
      const world = await testWorld({ terminals: "tmux" });
      const model = await testModel(({ prompt }) => (prompt.includes("Second") ? "Pelican." : "Walrus."));
      const home = which === "another" ? world.folder("my work") : world.home;
      const agent = await realAgent(name, { home, cwd: world.folder("it's an $app"), model, env: world.env });
      const { variable, defaultFolder } = descriptorOf(agent.kind).homes;
      const account = which === "another" ? { [variable]: join(home, defaultFolder) } : {};
      // An agent may keep this file beside its default folder, and inside any other.
      const settings = `${defaultFolder}.json`;
      if (account[variable] && existsSync(join(home, settings))) {
        copyFileSync(join(home, settings), join(account[variable], settings));
      }
      const env = { ...agent.env };
      Object.assign(agent.env, account);
      expect((await world.own(agent.run("First prompt")).finished).code).toBe(0);

      const { conversations } = await world.json(["history", "list"], { env: account });
      expect(conversations).toMatchObject([{ agent: agent.kind, cwd: agent.cwd, messageCount: 2 }]);
      const { id } = conversations[0];
      const pane = world.herdr.addPane({ cwd: world.home, env });
      const keyboard = new Keyboard(world.herdr, pane.id);
      pane.run((await world.shepherd(["history", "resume", id])).stdout.trim());
      await keyboard.waitFor((screen) => screen.includes("Walrus.") && agent.profile.screen.ready.test(screen));
      await keyboard.submit("Second prompt", /Pelican\./);

      const texts = async () =>
        (await world.ask("history/read", { id })).conversation.messages.map(({ text }) => text.trim());
      await until(async () => (await texts()).length === 4);
      expect(await texts()).toEqual(["First prompt", "Walrus.", "Second prompt", "Pelican."]);
      expect((await world.ask("history/list", {})).conversations).toHaveLength(1);
      // History relies on this list to learn at once that an old conversation has gone on.
      const { promptList } = await descriptorOf(agent.kind).discover();
      const listed = () => readFileSync(join(home, defaultFolder, promptList), "utf8");
      if (promptList) expect(listed()).toContain(conversations[0].sessionId);
    },
  );
});
