// Turns the logs of a scripted session into a fixture: `home/`, with the logs, and `expected.json`, with their reading.
import { globSync, readFileSync, rmSync } from "node:fs";
import { homedir, hostname, release, userInfo } from "node:os";
import { basename, dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { writeText } from "../files.ts";
import { REPOSITORY } from "../manual.ts";
import { cacheDirectory } from "../real/install.ts";
import { Scrubber } from "./scrub.ts";
import type { ScriptedSession } from "./session.ts";

/** A database is saved as SQL, which a person can review and git can compare. */
function dump(path: string, tables: RegExp, scrubber: Scrubber): string {
  const database = new Sqlite(path, { readonly: true });
  try {
    const quote = database.prepare("SELECT quote(?)").pluck();
    const literal = (cell: unknown) => quote.get(typeof cell === "string" ? scrubber.record(cell) : cell);
    const schema = database
      .prepare<[], { type: string; tbl_name: string; sql: string }>("SELECT * FROM sqlite_master WHERE sql NOT NULL")
      .all()
      .filter(({ type, tbl_name }) => type !== "trigger" && tables.test(tbl_name));
    const statements = schema.flatMap(({ type, tbl_name: table, sql }) => {
      if (type !== "table") return [sql];
      const rows = database.prepare<[], unknown[]>(`SELECT * FROM "${table}"`).safeIntegers().raw().all();
      return [sql, ...rows.map((row) => `INSERT INTO "${table}" VALUES (${row.map(literal).join(", ")})`)];
    });
    return ["PRAGMA foreign_keys = OFF", ...statements].map((statement) => `${statement};\n`).join("");
  } finally {
    database.close();
  }
}

/** The files of a fixture, by their paths within it. `home` is the scratch home that the session ran in. */
export function fixtureOf(session: ScriptedSession, home: string): Map<string, string> {
  const { agent, model, reading } = session;
  const { files, beside = [], tables, sessionId } = agent.profile.logs;
  const scrubber = new Scrubber([...model.requests, ...model.sideRequests], session.scriptTexts, [
    // Agents also spell the home with hyphens or percent signs, to name a folder after it.
    [home.slice(1), "home/dev"],
    [home.slice(1).replaceAll("/", "-"), "home-dev"],
    [encodeURIComponent(home), "%2Fhome%2Fdev"],
    [cacheDirectory(), "/opt/agents"],
    [dirname(process.execPath), "/usr/bin"],
    [release(), "6.0.0"],
  ]);

  const [log, ...others] = globSync(files, { cwd: home });
  if (!log || others.length > 0) throw new Error(`Expected one log at ${files}, but found [${[log, ...others]}].`);
  const read = (path: string) => readFileSync(join(home, path), "utf8");
  const content = tables
    ? dump(join(home, log), tables, scrubber)
    : read(log).replace(/[^\n]+/g, (line) => scrubber.record(line));
  const expected = {
    agent: agent.kind,
    version: agent.version,
    cwd: scrubber.path(agent.cwd),
    sessionId: sessionId.exec(content)?.[1],
    log: scrubber.path(log),
    // A log may give local times.
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    ...reading,
  };
  const fixture = new Map([
    ["expected.json", `${JSON.stringify(expected, null, 2)}\n`],
    [`home/${expected.log}${tables ? ".sql" : ""}`, content],
    ...globSync(beside, { cwd: home }).map(
      (path) => [`home/${scrubber.path(path)}`, scrubber.path(read(path))] as const,
    ),
  ]);
  assertAnonymous(fixture, home);
  return fixture;
}

function assertAnonymous(fixture: Map<string, string>, home: string): void {
  const traces = [basename(home), `${homedir()}/`, REPOSITORY, `"${hostname()}"`, `${userInfo().username}@`];
  for (const [path, content] of fixture) {
    const trace = traces.find((text) => `${path}\n${content}`.includes(text));
    if (trace) throw new Error(`${path} still holds ${trace}, which names this machine. Add a replacement for it.`);
  }
}

/** Replaces whatever `folder` held. */
export function writeFixture(fixture: Map<string, string>, folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  for (const [path, content] of fixture) writeText(join(folder, path), content);
}
