import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { Search } from "../../src/search/search.ts";
import { SearchThread } from "../../src/search/search-thread.ts";
import { entry, finish, Home, logger } from "./home.ts";

const noise = (bytes) => randomBytes(bytes / 2).toString("hex");

function withFile(home, work) {
  const db = new Sqlite(home.searchPath);
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** The search thread itself, as the daemon runs it. */
function startSearch(home) {
  home.endThread();
  const search = new Search({ home: home.path, logger });
  onTestFinished(() => search.close());
  return search;
}

test("credentials are not stored", () => {
  const home = new Home();
  const token = `ghp_${"Zq7".repeat(12)}`;
  home.append("log", [entry(1, `use ${token}`), entry(2, token, { role: "tool_result", input: `echo ${token}` })]);
  home.save();
  expect(home.storedTexts()).toEqual(["USE [MASKED]", "ECHO [MASKED] [MASKED]"]);
});

test("an erased conversation leaves neither text nor signatures, and the file shrinks", async () => {
  const kept = entry(1, "this stays");
  const [home, without] = [new Home(), new Home()];
  for (const each of [home, without]) each.append("kept", [kept]);
  without.save();
  home.append(
    "erased",
    Array.from({ length: 30 }, (_, n) => entry(n + 1, noise(10_000))),
  );
  home.save();
  home.endThread();
  const contents = (db) =>
    ["blocks", "slices"].flatMap((table) => db.prepare(`select data from ${table}`).pluck().all());
  const samples = withFile(home, contents)
    .map((data) => data.toString("latin1").slice(-64))
    .filter((sample) => new Set(sample).size > 8);
  expect(samples.length).toBeGreaterThan(20);
  const size = statSync(home.searchPath).size;

  home.erase("erased");
  await startSearch(home).erase();
  const file = readFileSync(home.searchPath, "latin1");
  expect(statSync(`${home.searchPath}-wal`).size).toBeLessThan(10_000);
  expect(file.length).toBeLessThan(size / 2);
  expect(samples.filter((sample) => file.includes(sample))).toEqual([]);
  expect(Buffer.concat(withFile(home, contents)).equals(Buffer.concat(withFile(without, contents)))).toBe(true);
});

test("an erasure that a crash cut short is finished by the next thread", () => {
  const home = new Home();
  home.append("erased", [entry(1, noise(20_000))]);
  home.save();
  const sample = withFile(home, (db) => db.prepare("select data from blocks").pluck().get()).subarray(100, 164);
  home.erase("erased");
  home.index.indexer.erase().next();
  home.endThread();
  expect(readFileSync(home.searchPath).includes(sample)).toBe(true);
  finish(home.index.indexer.erase());
  expect(readFileSync(home.searchPath).includes(sample)).toBe(false);
});

test("a rebuilt index.db that gives a conversation's number to another keeps none of the old text", () => {
  const home = new Home();
  home.append("same", [entry(1, "an old secret")]);
  home.save();
  home.rebuildIndexDb();
  home.append("same", [entry(1, "a new secret")]);
  expect(home.find("secret")).toMatchObject([{ snippet: "a new secret" }]);
  home.save();
  expect(home.storedTexts()).toEqual(["A NEW SECRET"]);
});

test("an index of another text version is made again", () => {
  const home = new Home();
  home.append("log", [entry(1, "some text")]);
  home.save();
  home.endThread();
  expect(home.storedTexts()).toEqual(["SOME TEXT"]);
  home.endThread();
  withFile(home, (db) => db.exec("update origin set stamp = stamp || '0'"));
  expect(home.storedTexts()).toEqual([]);
  expect(home.find("text")).toHaveLength(1);
});

test("a file of format 2 is replaced, and its space is freed", async () => {
  const home = new Home();
  home.append("log", [entry(1, "still here")]);
  withFile(home, (db) => {
    for (const name of ["0000_documents", "0001_trigrams"]) {
      db.exec(readFileSync(join(import.meta.dirname, `../../../../drizzle/search/${name}.sql`), "utf8"));
    }
    db.pragma("user_version = 2");
    db.prepare("insert into documents values (1, 1, 1, ?)").run("old text ".repeat(200_000));
  });
  const search = startSearch(home);
  expect(await search.find({ query: "here", limit: 5 })).toMatchObject([{ snippet: "still here" }]);
  await search.close();
  expect(statSync(home.searchPath).size).toBeLessThan(200_000);
  expect(withFile(home, (db) => db.pragma("user_version", { simple: true }))).toBe(3);
  expect(home.storedTexts()).toEqual(["STILL HERE"]);
});

test.each([
  [
    "a page",
    (db) => {
      const page = db.prepare("select rootpage from sqlite_schema where name = 'blocks'").pluck().get();
      writeFileSync(db.name, db.serialize().fill(7, (page - 1) * 4096, page * 4096));
    },
  ],
  ["a block", (db) => db.exec("update blocks set data = substr(data, 1, length(data) - 4) || 'oops'")],
  ["its slices", (db) => db.exec("delete from slices")],
  ["its list of blocks", (db) => db.exec("update segments set summaries = '[{'")],
])("with damage to %s, the index is rebuilt and the searches that met it are answered", async (_, damage) => {
  const home = new Home();
  home.append("log", [entry(1, "still here")]);
  home.save();
  home.endThread();
  withFile(home, damage);
  const search = startSearch(home);
  for (const matches of await Promise.all(["here", "HERE"].map((query) => search.find({ query, limit: 5 })))) {
    expect(matches).toMatchObject([{ snippet: "still here", highlights: [[6, 10]] }]);
  }
});

test("the worker starts by itself only when something is left to index, erase or replace", async () => {
  const home = new Home();
  const run = vi.spyOn(SearchThread.prototype, "run");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => {
    vi.useRealTimers();
    run.mockRestore();
  });
  const startsWorker = async () => {
    run.mockClear();
    const search = startSearch(home);
    await vi.advanceTimersByTimeAsync(5000);
    await run.mock.results[0]?.value;
    await search.close();
    return run.mock.calls.length > 0;
  };

  expect(await startsWorker()).toBe(false);
  expect(existsSync(home.searchPath)).toBe(false);
  for (const [makeWork, stored] of [
    [() => home.append("log", [entry(1, "some text")]), ["SOME TEXT"]],
    [() => withFile(home, (db) => db.exec("update origin set stamp = 'another'")), ["SOME TEXT"]],
    [() => home.erase("log"), []],
  ]) {
    makeWork();
    expect(await startsWorker()).toBe(true);
    expect(await startsWorker()).toBe(false);
    expect(home.storedTexts()).toEqual(stored);
  }
});

test("a search that is aborted stops", async () => {
  const home = new Home();
  home.append("short", [entry(1, "hello")]);
  const text = "some words ".repeat(25_000);
  home.append(
    "long",
    Array.from({ length: 60 }, (_, n) => entry(n + 1, text)),
  );
  const search = startSearch(home);
  const findInShort = () => search.find({ query: "hello", within: [{ conversationId: "short" }], limit: 1 });
  await findInShort();

  // To finish, this search would have to index all of the long conversation.
  const controller = new AbortController();
  const aborted = search.find({ query: "absent", limit: 1 }, controller.signal);
  setImmediate(() => controller.abort());
  await expect(aborted).rejects.toMatchObject({ code: "search_failed" });
  expect(await findInShort()).toHaveLength(1);
  await search.close();
  expect(withFile(home, (db) => db.prepare("select sum(seq) from progress").pluck().get())).toBeLessThan(60);
});
