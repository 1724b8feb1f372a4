import { chmodSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { until, writeText } from "@shepherd/simulator";
import { readFromRepository } from "@shepherd/simulator/testing";
import { isZombie, pidExists } from "@shepherd/system/processes";
import { expect, test } from "vitest";
import { daemonWorld, outcomesUpTo } from "./daemon-world.ts";

const RECORD = ["sh", "-c", "cat >> runs"];

/** The person is in a shell's pane, and Herdr's toasts are on. */
async function notifying(notify = {}, on = true) {
  const daemon = await daemonWorld({ config: { notify } });
  const { world } = daemon;
  world.herdr.addPane().focus();
  const { toasts } = world.herdr;
  toasts.answer = "shown";
  if (on) await daemon.ask("notify", { on });
  const lines = (name) =>
    existsSync(`${world.home}/${name}`) ? readFileSync(`${world.home}/${name}`, "utf8").split("\n").slice(0, -1) : [];
  return {
    ...daemon,
    toasts,
    lines,
    named: (name, kind = "claude") => daemon.add({ kind, name }),
    runs: () => lines("runs").map((line) => JSON.parse(line)),
    /** Waits for a toast with these words, and gives the bodies of all. Whatever was due before it is then certain. */
    async bodiesUpTo(words) {
      await until(() => toasts.shown.some(({ body }) => body.includes(words)), { what: words });
      return toasts.shown.map(({ body }) => body);
    },
    /** Waits until Herdr has been asked to show these words. */
    asked: (words) =>
      until(() =>
        world.herdr.requests.some(
          ({ method, params }) => method === "notification.show" && params.body.includes(words),
        ),
      ),
  };
}

test("once it is on, a block, a failure and an exit are each told once, through restarts, and an answer is not", async () => {
  const daemon = await notifying({ command: RECORD }, false);
  const { world, toasts, bodiesUpTo } = daemon;
  const agent = await daemon.named("fixer");
  expect(await world.json(["notify"])).toMatchObject({ on: false });
  agent.prompt("Go").requestApproval("make before");
  await outcomesUpTo(daemon, "Bash: make before");
  await world.json(["notify", "on"]);

  agent.toolResult("ok").answer("Finished.");
  await outcomesUpTo(daemon, "Finished.");
  agent.prompt("Go on").requestApproval("deploy --password=hunter2hunter2");
  await bodiesUpTo("deploy");
  await daemon.killDaemon();
  await daemon.start();
  await daemon.stop();
  agent.toolResult("ok").apiError("Overloaded");
  await daemon.start();
  await bodiesUpTo("Overloaded");
  agent.prompt("Again");
  await until(async () => (await daemon.row(agent.pane)).state === "working");
  agent.pane.close();

  await bodiesUpTo("It left");
  expect(toasts.shown).toMatchObject([
    { title: expect.stringMatching(/^fixer needs you \(claude in /), body: "Bash: deploy --password=[masked]" },
    { title: expect.stringMatching(/^fixer failed/), body: expect.stringContaining("Overloaded") },
    { title: expect.stringMatching(/^fixer exited/) },
  ]);
  await until(() => daemon.runs().length >= 3);
  expect(daemon.runs()).toEqual((await daemon.outcomes()).slice(-3));
});

test("what waits for a busy Herdr outlasts a restart and goes as one, less what has been answered", async () => {
  const daemon = await notifying({ completed: true });
  const { toasts } = daemon;
  const [one, two, three] = await Promise.all(["one", "two", "three"].map((name) => daemon.named(name)));
  toasts.answer = "busy";
  for (const [index, agent] of [one, two, three].entries()) agent.prompt("Go").requestApproval(`make ${index}`);
  for (const index of [0, 1, 2]) await daemon.asked(`make ${index}`);
  await daemon.stop();
  toasts.answer = "rate_limited";
  await daemon.start();
  two.toolResult("ok");
  three.toolResult("ok").answer("All **done**.");
  await daemon.asked("make 0 · three finished");
  toasts.answer = "shown";

  expect(await daemon.bodiesUpTo("make 0")).toEqual(["one: Bash: make 0 · three finished: All done."]);
  expect(toasts.shown[0].title).toBe("2 agents need you: one, three");
});

test("the focused pane is skipped, but the command hears of a question that is left open there", async () => {
  const daemon = await notifying({ command: RECORD, awayMs: 300 });
  const [seen, unseen] = await Promise.all(["seen", "unseen"].map((name) => daemon.named(name)));
  seen.pane.focus();
  await until(async () => (await daemon.row(seen.pane)).focused);
  seen.prompt("Go").requestApproval("make seen");
  await until(() => daemon.runs().length === 1);
  seen.toolResult("ok");
  await daemon.close(seen.pane);
  unseen.prompt("Go").requestApproval("make unseen");

  expect(await daemon.bodiesUpTo("make unseen")).toEqual(["Bash: make unseen"]);
  await until(() => daemon.runs().length >= 2);
  expect(daemon.runs().map(({ text }) => text)).toEqual(["Bash: make seen", "Bash: make unseen"]);
});

test("a command that hangs holds up nothing, and one that fails or overruns is reported", async () => {
  const hang = ["sh", "-c", "sleep 600 & echo $! >> pids; wait"];
  const daemon = await notifying({ command: hang, timeoutMs: 600_000 });
  const { world, lines } = daemon;
  for (const name of ["one", "two"]) (await daemon.named(name)).prompt("Go").requestApproval(`make ${name}`);
  await daemon.bodiesUpTo("make two");
  await until(() => lines("pids").length === 2);

  const testWith = (notify) => {
    writeText(`${world.shepherdHome}/config.json`, JSON.stringify({ notify }));
    return world.shepherd(["notify", "test"]);
  };
  const fails = (words) => ({ code: 1, stdout: expect.stringContaining(words) });
  expect(await testWith({ command: hang, timeoutMs: 200 })).toMatchObject(fails("did not end within 0.2 s"));
  expect(await testWith({ command: ["no-such-program"] })).toMatchObject(fails("could not be started (ENOENT)"));
  expect(await testWith({ command: "notify-send hi" })).toMatchObject({ stderr: expect.stringContaining("a list") });
  expect(await testWith({ command: ["sh", "-c", "echo PRIVATE >&2; exit 3"] })).toMatchObject(fails("3.\nPRIVATE"));
  const reports = [(await world.shepherd(["doctor"])).stdout, readFileSync(`${world.shepherdHome}/daemon.log`, "utf8")];
  for (const report of reports) {
    expect(report).toContain("notify.command exited with 3.");
    expect(report).not.toContain("PRIVATE");
  }
  await daemon.stop();
  await until(() => lines("pids").every((pid) => !pidExists(Number(pid)) || isZombie(Number(pid))));
});

test("a test says why Herdr showed nothing", async () => {
  const { world, toasts } = await notifying({}, false);
  expect(await world.json(["notify", "test"])).toMatchObject({ on: false, test: { toasts: [{ shown: true }] } });
  toasts.answer = "disabled";
  expect(await world.shepherd(["notify", "test"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/toasts are off/),
  });
});

test("the documented recipes pass an agent's words on as text", async () => {
  const [desktop, phone] = Array.from(
    readFromRepository("docs/notifications.md").matchAll(/```json\n(.*?)```/gs),
    ([, json]) => json,
  );
  const daemon = await notifying(JSON.parse(desktop).notify);
  const { world } = daemon;
  writeText(`${world.bin}/notify-send`, '#!/bin/sh\nprintf "%s\\n" "$@" > sent\n');
  chmodSync(`${world.bin}/notify-send`, 0o755);
  const agent = await daemon.named("fixer");
  const command = String.raw`echo "$(date)" \n <b> && 直す`;
  agent.prompt("Go").requestApproval(command);
  await until(() => daemon.lines("sent").length === 4);
  expect(daemon.lines("sent").at(-1)).toBe(String.raw`Bash: echo "$(date)" \\n &lt;b> &amp;&amp; 直す`);

  const received = Promise.withResolvers();
  const server = createServer(async (request, response) => {
    received.resolve(`${request.method} ${request.url} ${await text(request)}`);
    response.end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  world.defer(() => server.close());
  const config = phone.replace("https://ntfy.sh", `http://127.0.0.1:${server.address().port}`);
  // Without this, a change of the recipe's address would send the test to the real service.
  expect(config).not.toContain("https:");
  writeText(`${world.shepherdHome}/config.json`, config);
  await daemon.ask("notify", { on: true });
  agent.toolResult("ok").answer("Done.").prompt("Again").requestApproval(`${command} again`);
  const [heading, body] = (await received.promise).split("\n");
  expect([heading, body]).toEqual([
    expect.stringMatching(/^POST \/YOUR-TOPIC fixer needs you/),
    `Bash: ${command} again`,
  ]);
});
