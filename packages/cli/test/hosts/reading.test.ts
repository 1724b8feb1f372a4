import { existsSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { until, writeText } from "@shepherd/simulator";
import { SshNetwork } from "@shepherd/simulator/ssh/network";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, onTestFinished, test } from "vitest";
import { twoMachines, withSshd } from "./machines.ts";

const where = (records) => records.map(({ host, name }) => `${host}/${name}`);

withSshd("every reading command reaches a host, through one connection", async () => {
  const { here, far, network, add, ended } = await twoMachines();
  const [, twin] = [await add(here, "twin"), await add(far, "twin"), await add(far, "only")];
  twin.prompt("Edit").edit(`${twin.cwd}/a.ts`, "a", "b").answer("Edited $(touch pwned)");
  await ended(far, "twin", "Edited");
  const all = (...args) => here.json([...args, "--host", "all"]);

  expect(await here.json(["agent", "list", "--all"])).toEqual({ agents: [expect.objectContaining({ host: null })] });
  const list = await all("agent", "list");
  expect([where(list.agents), list.unreachable]).toEqual([["null/twin", "box/twin", "box/only"], []]);
  const { agents: there } = await far.ask("agent/list", { scope: { all: true } });
  expect(list.agents.slice(1)).toEqual(there.map((agent) => ({ ...agent, host: "box" })));

  expect((await all("agent", "get", "only")).agent.host).toBe("box");
  await expect(all("agent", "get", "twin")).rejects.toThrow("Choose one: local/twin, box/twin.");
  const { agent } = await here.json(["agent", "read", "box/twin", "--limit", "1", "--full"]);
  expect(agent.messages.map(({ text }) => text)).toEqual(["Edited $(touch pwned)"]);

  // What a person is shown can be typed back.
  const found = await here.shepherd(["search", "$(touch pwned)", "--host", "all"]);
  const [, ref] = /agent read (box\/[\w-]+)/.exec(found.stdout.replaceAll("\n", " "));
  expect((await here.shepherd(["agent", "read", ref])).stdout).toContain("Edited");
  expect((await here.json(["export", "box/twin"])).markdown).toContain("Hello from twin");
  expect((await all("files")).files).toMatchObject([{ host: "box", path: `${twin.cwd}/a.ts` }]);
  expect(where((await all("digest")).agents.map((entry) => entry.agent))).toContain("box/twin");
  expect(where((await all("top")).agents).toSorted()).toEqual(where(list.agents).toSorted());

  const { conversations } = await all("history", "list");
  expect(conversations.map(({ host }) => host)).toEqual(["box", "box", null]);
  const second = await all("history", "list", "--before", `box/${conversations[0].id}`, "--limit", "1");
  const third = await all("history", "list", "--before", second.conversations[0].id);
  expect([...second.conversations, ...third.conversations]).toEqual(conversations.slice(1));
  expect([second.more, third.more]).toEqual([true, false]);
  await expect(here.json(["history", "forget", `box/${conversations[0].id}`])).rejects.toThrow(
    "Only commands that read",
  );

  const [own, theirs, both] = [
    await here.ask("usage", {}),
    await far.ask("usage", {}),
    await all("usage", "--by", "model"),
  ];
  expect(both.rows).toMatchObject([{ totalTokens: own.total.totalTokens + theirs.total.totalTokens }]);
  expect(both.total.costUsd).toBeCloseTo(own.total.costUsd + theirs.total.costUsd, 8);

  const mcp = here.spawn(["mcp"]);
  const send = (message) => mcp.process.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "test", version: "1" };
  send({ id: 0, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  const tool = async (id, name, args) => {
    send({ id, method: "tools/call", params: { name, arguments: args } });
    return JSON.parse((await mcp.record((reply) => reply.id === id)).result.content[0].text);
  };
  const { id } = (await tool(1, "list", { host: "box" })).agents[0];
  expect((await tool(2, "wait", { targets: [id] })).outcomes).toMatchObject([{ host: "box", agent: { id } }]);

  expect(network.runs).toEqual([expect.stringMatching(/BatchMode=yes.* -- box\.test shepherd host serve$/)]);
  await here.json(["host", "remove", "box"]);
  await expect(here.json(["agent", "get", "box/twin"])).rejects.toThrow('No host is called "box"');
});

withSshd("a host that is down, silent or hung is named, and the others answer", async () => {
  const { here, far, network, add } = await twoMachines();
  await add(here, "near");
  const lacksBox = async (why) => {
    const { code, stdout, stderr } = await here.shepherd(["agent", "list", "--host", "all", "--json"]);
    const { agents, unreachable } = JSON.parse(stdout);
    expect([code, where(agents), unreachable]).toEqual([
      0,
      ["null/near"],
      [{ host: "box", message: expect.stringMatching(why) }],
    ]);
    expect(stderr).toBe(`shepherd: ${unreachable[0].message}\n`);
  };
  const pid = await far.daemonPid();
  process.kill(pid, "SIGSTOP");
  await lacksBox(/does not answer/).finally(() => process.kill(pid, "SIGCONT"));
  await network.setWire("box.test", "frozen");
  await lacksBox(/does not answer/);
  await network.setWire("box.test", "down");
  await lacksBox(/cannot be reached|does not answer/);
  const alone = await here.shepherd(["agent", "list", "--host", "box", "--json"]);
  expect([alone.code, JSON.parse(alone.stdout)]).toMatchObject([
    1,
    { error: { code: "host_unreachable" }, unreachable: [{ host: "box" }] },
  ]);

  await network.setWire("box.test", "up");
  expect(await here.json(["agent", "list", "--host", "box"])).toEqual({ agents: [], unreachable: [] });
});

withSshd("each failure to connect gets its fix, and nothing asks for a password", async () => {
  const [far, here] = [await testWorld(), await testWorld()];
  const network = await SshNetwork.start(here);
  const messageOf = async (name, env, config = [], ...flags) => {
    await network.addHost(name, { ...far.env, ...env }, { config });
    return (await here.json(["host", "add", name, name, ...flags])).host.message;
  };
  const program = (name, body) => {
    writeFileSync(join(far.folder(name), "shepherd"), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    return { PATH: `${far.folder(name)}:${far.env.PATH}` };
  };
  const tools = far.folder("tools");
  for (const name of ["sh", "dirname"])
    symlinkSync(existsSync(`/bin/${name}`) ? `/bin/${name}` : `/usr/bin/${name}`, join(tools, name));

  expect(await messageOf("bare", { PATH: tools })).toMatch(/non-interactive shell.*--path PATH/);
  expect(await messageOf("old", program("old", `echo 'shepherd: Unknown command "host".' >&2; exit 2`))).toMatch(
    /too old/,
  );
  expect(await messageOf("stranger", {}, ["UserKnownHostsFile /dev/null"])).toMatch(/key that ssh does not trust/);
  expect(await messageOf("keyless", {}, ["PubkeyAuthentication no"])).toMatch(/never asks for a password/);
  expect(await messageOf("chatty", program("chatty", `printf 'Welcome!'; exec ${far.cli} "$@"`))).toBeNull();

  const managed = far.folder("my versions/bin");
  symlinkSync(far.cli, join(managed, "shepherd"));
  symlinkSync(process.execPath, join(managed, "node"));
  expect((await here.json(["host", "add", "bare", "bare", "--path", join(managed, "shepherd")])).host.reachable).toBe(
    true,
  );
});

withSshd("what a host sends is checked, and made safe to show", async () => {
  const { here, far, add } = await twoMachines();
  await add(far, "far");
  const [agent] = (await far.ask("agent/list", { scope: { all: true } })).agents;
  await far.json(["daemon", "stop"]);
  let reply = {};
  const impostor = createServer((_, response) => response.end(`${JSON.stringify(reply)}\n`));
  rmSync(far.socketPath, { force: true });
  impostor.listen(far.socketPath);
  onTestFinished(() => void impostor.close());
  await until(() => existsSync(far.socketPath));

  const said = { ...agent.history.lastAssistantMessage, text: "\x1b[2Jexport API_KEY=abcd1234efgh5678" };
  const history = { ...agent.history, lastAssistantMessage: said };
  reply = { agents: [{ ...agent, host: null, name: "a\x1b]0;x\x07\nb", extra: 1, history }] };
  const [shown] = (await here.json(["agent", "list", "--host", "box"])).agents;
  expect([shown.host, shown.name, shown.extra]).toEqual(["box", "a b", undefined]);
  expect(shown.history.lastAssistantMessage.text).toMatch(/^export API_KEY=(?!.*abcd1234)/);

  reply = { markdown: "\x1b]52;c;eA==\x07KEY=abcd1234efgh5678", indexing: false };
  expect((await here.shepherd(["export", "box/far", "--full"])).stdout).toBe("KEY=abcd1234efgh5678\n");

  reply = { agents: [{ ...agent, state: "\x1b[2J" }] };
  await expect(here.json(["agent", "list", "--host", "box"])).rejects.toThrow("cannot be read, at agents[0].state");
});

test("with no hosts nothing runs ssh, and a host that could be code is refused", async () => {
  const world = await testWorld();
  writeFileSync(join(world.bin, "ssh"), `#!/bin/sh\ntouch ${world.home}/ran\n`, { mode: 0o755 });
  await world.json(["notify", "on"]);
  expect(await world.json(["agent", "list", "--host", "all"])).toEqual({ agents: [], unreachable: [] });
  expect(await world.json(["host", "list"])).toEqual({ hosts: [] });
  const refused = [
    ["all", "a"],
    ["a/b", "a"],
    ["--", "a", "-oProxyCommand=x"],
    ["a", "b;c"],
    ["a", "b", "--path", "/x'y"],
  ];
  for (const args of refused) expect((await world.shepherd(["host", "add", ...args])).code).toBe(2);

  writeText(
    join(world.shepherdHome, "hosts.json"),
    '{"version":1,"machineId":"a","hosts":[{"name":"a","destination":"-V"}]}',
  );
  await expect(world.json(["agent", "list", "--host", "all"])).rejects.toThrow(
    /hosts.json cannot be used.*Entry 1 of `hosts`: The destination/s,
  );
  expect(existsSync(join(world.home, "ran"))).toBe(false);
});
