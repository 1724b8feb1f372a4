import { writeFileSync } from "node:fs";
import { writeText } from "@shepherd/simulator";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { standIns } from "./binding/stand-ins.ts";

const FOREIGN_LINES = '{"kind":"hello","at":1}\n{"kind":"said","words":"Hi"}\n';
const LINE_KINDS = ["claude", "codex", "gemini", "pi"];

function alter({ logPath }, sql) {
  const database = new Database(logPath);
  database.exec(sql);
  database.close();
}

/** Every command that shows the agent says why it has no messages. */
async function expectAllToSay(world, { pane, waitFor }) {
  await waitFor(({ error, binding }) => /cannot read/.test(error ?? binding.reason));
  const commands = [["list", "--all"], ...["get", "read"].map((verb) => [verb, pane.id, "--all"])];
  for (const args of [...commands.map((words) => ["agent", ...words]), ["doctor"]]) {
    const { stdout, stderr } = await world.shepherd(args, { env: { COLUMNS: "400" } });
    expect(stdout + stderr, args.join(" ")).toMatch(/Shepherd cannot read/);
    expect(stdout + stderr, args.join(" ")).not.toMatch(/no history yet/i);
  }
}

describe.each(LINE_KINDS)("a %s log whose lines are all foreign", (kind) => {
  test.each(["named", "unnamed"])("is reported when it is %s", async (how) => {
    const { start, log, world } = await standIns();
    const script = log(kind);
    const named = script.agentSession ? { session: script.agentSession } : { args: script.argv.slice(1) };
    const pane = await start(kind, how === "named" ? named : {});
    // No turn is written first, since the daemon could read it before it was overwritten.
    writeText(script.logPath, FOREIGN_LINES);
    await expectAllToSay(world, pane);
  });
});

describe("an OpenCode database", () => {
  const RENAMED = "ALTER TABLE session_v2 RENAME TO threads";

  test.each([
    ["with unknown tables", RENAMED, "unnamed"],
    ["with unknown tables", RENAMED, "named"],
    ["with unknown columns", "ALTER TABLE session_message RENAME COLUMN data TO payload", "unnamed"],
    ["with messages of unknown types", "UPDATE session_message SET type = 'hologram'", "named"],
    ["whose session went on in a later table", "CREATE TABLE session_v3 AS SELECT id FROM session_v2", "named"],
  ])("%s is reported (%#)", async (_, change, how) => {
    const { start, log, world } = await standIns();
    const script = log("opencode-2").turn("Hi", "Hello");
    alter(script, change);
    await expectAllToSay(world, await start("opencode", how === "named" ? { session: script.agentSession } : {}));
  });

  test("that lacks the session in the pane's title is reported, though its old tables can be read", async () => {
    const { start, log, world } = await standIns();
    log("opencode", { now: () => Date.now() - 86_400_000 })
      .turn("Hi", "Hello")
      .title("An old one");
    const pane = await start("opencode");
    await pane.isUnbound("no_log_yet");
    pane.pane.setTitle("OC | Kept in a new table");
    await expectAllToSay(world, pane);
  });

  test("that is no database is reported, and one that is still empty is not", async () => {
    const { start, world } = await standIns();
    const path = `${world.folder(".local/share/opencode")}/opencode.db`;
    new Database(path).exec("CREATE TABLE migration (id)").close();
    const pane = await start("opencode");
    await pane.isUnbound("no_log_yet");
    writeFileSync(path, "Not a database. ".repeat(1000));
    await expectAllToSay(world, pane);
  });
});
