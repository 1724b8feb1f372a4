import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { herdrConfigDir, listSessions, sessionNameOf, sessionSocketPath } from "../src/index.ts";
import { watchSessions } from "../src/watch.ts";

function scratchEnv() {
  const HOME = mkdtempSync(join(tmpdir(), "herdr-"));
  onTestFinished(() => rmSync(HOME, { recursive: true, force: true }));
  return { HOME };
}

async function listen(path) {
  mkdirSync(dirname(path), { recursive: true });
  const server = createServer((socket) => socket.destroy()).listen(path);
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return server;
}

test("the config folder follows XDG_CONFIG_HOME, then HOME", () => {
  expect(herdrConfigDir({ HOME: "/h", XDG_CONFIG_HOME: "/x" })).toBe("/x/herdr");
  expect(herdrConfigDir({ HOME: "/h" })).toBe("/h/.config/herdr");
});

test.each([
  ["/h/.config/herdr/herdr.sock", "default"],
  ["/h/.config/herdr/sessions/api/herdr.sock", "api"],
  ["/h/.config/herdr/sessions/herdr/herdr.sock", "herdr"],
  ["/run/mine/herdr.sock", "/run/mine/herdr.sock"],
  ["/h/.config/herdr/other.sock", "/h/.config/herdr/other.sock"],
])("%s belongs to the session %s", (path, name) => {
  expect(sessionNameOf(path)).toBe(name);
});

test("sessions are listed default first, and only a listener counts as running", async () => {
  const env = scratchEnv();
  const sessions = join(herdrConfigDir(env), "sessions");
  await listen(sessionSocketPath(env, "web"));
  for (const name of ["api", "default", "not valid"]) mkdirSync(join(sessions, name));
  writeFileSync(join(sessions, "a-file"), "");
  writeFileSync(sessionSocketPath(env, "api"), "");

  expect((await listSessions(env)).map(({ name, running }) => [name, running])).toEqual([
    ["default", false],
    ["api", false],
    ["web", true],
  ]);
});

test("the watcher sees sessions come and go, starting from no config folder at all", async () => {
  const env = scratchEnv();
  let running: string[] | undefined;
  const watcher = watchSessions(env, async () => {
    running = (await listSessions(env)).filter((session) => session.running).map((session) => session.name);
  });
  onTestFinished(() => watcher.close());
  const sees = async (...names) => {
    await expect.poll(() => running, { timeout: 30_000 }).toEqual(names);
    // Waiting out the repeated notification makes the next change raise its own.
    await new Promise((resolve) => setTimeout(resolve, 600));
  };

  await sees();
  const main = await listen(sessionSocketPath(env, "default"));
  await sees("default");
  const api = await listen(sessionSocketPath(env, "api"));
  await sees("default", "api");
  api.close();
  await sees("default");
  main.close();
  await sees();
  rmSync(join(env.HOME, ".config"), { recursive: true });
  await listen(sessionSocketPath(env, "api"));
  await sees("api");
});
