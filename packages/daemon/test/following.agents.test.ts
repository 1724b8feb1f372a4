import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readWholeLog } from "@shepherd/agents";
import { Hold, REAL_AGENTS, realAgent, until } from "@shepherd/simulator";
import { testModel } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { daemonWorld } from "./daemon-world.ts";

const LOG = /(?:projects\/[^/]+\/[^/]+|rollout-.*|chats\/.*|agent\/sessions\/.*)\.jsonl$|opencode\.db$/;

async function findSession(home) {
  const path = join(
    home,
    readdirSync(home, { recursive: true }).find((file) => LOG.test(file)),
  );
  // A database's refusal lists its sessions.
  const { location } = await readWholeLog(path).catch(({ message }) =>
    readWholeLog(path, { sessionId: /ses_\w+/.exec(message)[0] }),
  );
  return location.sessionId && location;
}

test.each(REAL_AGENTS)(
  "a real %s is followed as it writes, through a failing command, a resume and an error",
  async (name) => {
    const daemon = await daemonWorld();
    const { world } = daemon;
    const hold = new Hold();
    const model = await testModel(({ prompt, toolResults }) => {
      if (prompt.includes("Again")) return { error: { status: 400, message: "Scripted refusal" } };
      if (toolResults.length === 0)
        return { thinking: "Private", text: "One moment.", shell: "echo sum-$((6*7)); exit 3" };
      return { text: "It is 42 🐑", hold };
    });
    const cwd = world.folder("app");
    const agent = await realAgent(name, { home: world.home, cwd, model });
    const { kind } = agent;
    const first = world.own(agent.run("Work it out"));
    await hold.reached;

    const { path, sessionId } = await until(() => findSession(world.home));
    const session = kind === "pi" ? { kind: "path", value: path } : { kind: "id", value: sessionId };
    const processes = [{ pid: 5_000_000, name: kind, argv: [kind, "--resume", sessionId], cwd }];
    const pane = world.herdr.addAgent({
      kind,
      cwd,
      status: "working",
      ...(kind === "gemini" ? { processes } : { session }),
    });
    const history = async () => (await daemon.row(pane)).history;
    await until(async () => (await history()).messageCount === 3);
    expect(await history()).toMatchObject({ turn: "working", lastAssistantMessage: { text: "One moment." } });

    hold.release();
    await until(async () => (await history()).turn === "finished");
    pane.finishTurn();
    await first.finished;
    await until(async () => (await daemon.outcomes()).length === 1);
    expect((await history()).usage.outputTokens).toBeGreaterThan(0);

    pane.setStatus("working");
    const second = await world.own(agent.run("Again", agent.profile.resume(sessionId))).finished;
    expect(second.stdout + second.stderr).toContain("Scripted refusal");
    pane.finishTurn();
    const read = await world.json(["agent", "read", pane.id, "--all"]);
    expect(read.agent.messages).toMatchObject([
      { role: "user", text: "Work it out" },
      { role: "assistant", text: "One moment." },
      {
        role: "tool_result",
        input: "echo sum-$((6*7)); exit 3",
        text: expect.stringContaining("sum-42"),
        compact: { isError: true },
      },
      { role: "assistant", text: "It is 42 🐑" },
      { role: "user", text: "Again" },
    ]);
    expect(await daemon.ask("daemon/skipped")).toEqual({
      skipped: [],
      unreadable: [],
      lost: { conversations: 0, messages: 0 },
    });
    // Without a terminal, Gemini logs no error, so all that is known is that it left in mid-turn.
    if (kind === "gemini") pane.release();
    await until(async () => (await daemon.outcomes()).length === 2);
    expect(await daemon.outcomes()).toMatchObject([
      { outcome: "completed", text: "It is 42 🐑" },
      kind === "gemini"
        ? { outcome: "exited" }
        : { outcome: "failed", text: expect.stringContaining("Scripted refusal") },
    ]);
  },
);
