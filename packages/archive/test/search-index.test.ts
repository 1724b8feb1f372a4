import { rmSync, writeFileSync } from "node:fs";
import { testFolder } from "@shepherd/simulator/testing";
import Sqlite from "better-sqlite3";
import * as fc from "fast-check";
import { pino } from "pino";
import { describe, expect, onTestFinished, test } from "vitest";
import { Documents } from "../src/search/documents.ts";
import { Finder } from "../src/search/finder.ts";
import { fold } from "../src/search/fold.ts";
import { indexStep } from "../src/search/index-step.ts";
import { Search } from "../src/search/search.ts";
import { snippetOf } from "../src/search/snippet.ts";
import { Source } from "../src/search/source.ts";
import { IndexStore } from "../src/store/index-store.ts";
import { databasePath, openDatabase } from "../src/store/open-database.ts";

const log = pino({ enabled: false });

function openIndex(home) {
  const db = openDatabase(home, "index", log);
  const store = new IndexStore(db);
  const write = (key, change) =>
    store.commit({ key, location: {}, row: store.find(key) }, (ledger) => {
      change(ledger);
      return { checkpoint: "", summary: {} };
    }).id;
  return { db, store, write };
}

function openSearch(home) {
  const databases = [new Sqlite(databasePath(home, "index")), openDatabase(home, "search", log).$client];
  const [source, documents] = [new Source(databases[0]), new Documents(databases[1])];
  const step = () => indexStep(source, documents);
  return {
    step,
    catchUp() {
      while (step());
    },
    find: (request) => new Finder(source, documents, { limit: 20, ...request }).run(),
    stored: () => databases[1].prepare("select text from documents").pluck().all(),
    close: () => databases.map((db) => db.close()),
  };
}

function entry(seq, text, more = {}) {
  return { seq, previous: 0, role: "user", text, at: seq, toolName: null, input: null, isError: false, ...more };
}

describe("snippets", () => {
  test.each([
    ["call refactorParser now", "PARSER", ["Parser"]],
    ["Die Straße und die STRASSE", "strasse", ["Straße", "STRASSE"]],
    ["ΟΔΥΣΣΕΥΣ", "ευς", ["ΕΥΣ"]],
    ["İstanbul ve ısı", "istanbul", ["İstanbul"]],
    ["ﬁrst cafe\u0301 then CAFÉ", "café", ["cafe\u0301", "CAFÉ"]],
    ["ﾃﾞｰﾀとデータ", "データ", ["ﾃﾞｰﾀ", "データ"]],
    ["🎉 ＡＰＩ 設定", "api", ["ＡＰＩ"]],
  ])("in %s, %s is marked as it was written", (text, query, marked) => {
    const { snippet, highlights } = snippetOf(text, fold(query));
    expect(highlights.map(([start, end]) => snippet.slice(start, end))).toEqual(marked);
  });

  test("a long text is cut around its first match, between characters", () => {
    const { snippet, highlights } = snippetOf(`${"🎉".repeat(500)}.needle.${"🎉".repeat(500)}needle`, "NEEDLE");
    expect(snippet).toMatch(/^…(🎉){20}\.needle\.(🎉){59}…$/u);
    expect(highlights).toEqual([[42, 48]]);
  });
});

test("after any writes and any amount of indexing, a search equals a plain scan", async () => {
  const characters = fc.constantFrom(...'abAB éÉ設定語🎉"*-%_(');
  const words = (minLength, maxLength) => fc.string({ unit: characters, minLength, maxLength });
  const key = fc.constantFrom("one", "two", "three");
  const role = fc.constantFrom("user", "assistant", "tool_result");
  const content = { key, text: words(0, 30), role: fc.oneof(role, role, fc.constant("notice")), at: fc.nat(1e6) };
  const action = fc.oneof(
    { weight: 10, arbitrary: fc.record({ do: fc.constant("append"), ...content }) },
    { weight: 2, arbitrary: fc.record({ do: fc.constant("revise"), pick: fc.nat(), ...content }) },
    { weight: 3, arbitrary: fc.record({ do: fc.constantFrom("hide", "show", "show", "clear"), key, pick: fc.nat() }) },
    { weight: 3, arbitrary: fc.record({ do: fc.constant("index") }) },
    {
      weight: 6,
      arbitrary: fc.record({
        do: fc.constant("find"),
        pick: fc.nat(),
        length: fc.integer({ min: 1, max: 6 }),
        keys: fc.subarray(["one", "two", "three"], { minLength: 1 }),
        role: fc.option(role, { nil: undefined, freq: 2 }),
        since: fc.option(fc.nat(1e6), { nil: undefined, freq: 2 }),
        limit: fc.integer({ min: 1, max: 5 }),
      }),
    },
  );
  const plain = (text) => text.replace(/ +/g, " ").trim().toLowerCase();
  let hits = 0;

  const property = fc.asyncProperty(fc.array(action, { minLength: 40, maxLength: 100 }), async (actions) => {
    const home = testFolder();
    const { db, store, write } = openIndex(home);
    const search = openSearch(home);
    const model = { one: [], two: [], three: [] };
    for (const [turn, action] of actions.entries()) {
      const rows = model[action.key];
      const row = rows?.[action.pick % rows.length];
      const content = { role: action.role, at: action.at * 100 + turn };
      if (action.do === "index") search.step();
      else if (action.do === "append") {
        rows.push({ ...entry(rows.length + 1, action.text, content), live: true });
        write(action.key, (ledger) => ledger.append(rows.at(-1)));
      } else if (action.do === "clear") {
        rows.length = 0;
        write(action.key, (ledger) => ledger.clear());
      } else if (action.do === "revise" && row) {
        write(action.key, (ledger) => ledger.revise(Object.assign(row, content, { text: action.text })));
      } else if (action.do === "hide" && row) {
        for (const later of rows.slice(row.seq)) later.live = false;
        write(action.key, (ledger) => ledger.hideAfter(row.seq));
      } else if (action.do === "show" && row) {
        row.live = true;
        write(action.key, (ledger) => ledger.show(row.seq));
      } else if (action.do === "find") {
        const everything = [...Object.values(model).flatMap((rows) => rows.flatMap((row) => [...row.text])), "a"];
        const query = everything
          .slice(action.pick % everything.length)
          .slice(0, action.length)
          .join("");
        const since = action.since && action.since * 100;
        const expected = action.keys
          .flatMap((key) => model[key].map((row) => ({ ...row, logId: store.find(key).id })))
          .filter((row) => row.live && row.role !== "notice" && row.role === (action.role ?? row.role))
          .filter((row) => row.at >= (since ?? 0) && plain(query) && plain(row.text).includes(plain(query)))
          .sort((a, b) => b.at - a.at)
          .slice(0, action.limit)
          .map(({ logId, seq, role, at }) => ({ logId, seq, role, at }));
        const logIds = action.keys.flatMap((key) => store.find(key)?.id ?? []);
        const found = await search.find({ query, logIds, role: action.role, since, limit: action.limit });
        expect(found).toMatchObject(expected);
        for (const { snippet, highlights } of found) {
          expect(new Set(highlights.map((range) => plain(snippet.slice(...range))))).toEqual(new Set([plain(query)]));
        }
        hits += found.length;
      }
    }
    search.close();
    db.$client.close();
  });
  await fc.assert(property, { seed: 5, numRuns: 60, endOnFailure: true });
  expect(hits).toBeGreaterThan(200);
});

test("a quiet log is found behind thousands of newer matches, however many logs are in scope", async () => {
  const home = testFolder();
  const { write } = openIndex(home);
  const quiet = Array.from({ length: 300 }, (_, n) =>
    write(`quiet ${n}`, (ledger) => ledger.append(entry(n + 1, "ok then"))),
  );
  const busy = write("busy", (ledger) => {
    for (let seq = 1; seq <= 7000; seq++) ledger.append(entry(seq, "ok then", { at: 5000 }));
  });
  const search = openSearch(home);
  search.catchUp();
  for (const query of ["then", "ok"]) {
    expect(await search.find({ query, logIds: quiet, limit: 2 })).toMatchObject([{ seq: 300 }, { seq: 299 }]);
    expect(await search.find({ query, logIds: [quiet[6]] })).toMatchObject([{ seq: 7 }]);
    expect(await search.find({ query, logIds: [busy], limit: 2 })).toMatchObject([{ seq: 7000 }, { seq: 6999 }]);
  }
});

test("a rebuilt index that gives a log's id to another shows none of the old text, and it is erased", async () => {
  const home = testFolder();
  const old = openIndex(home);
  const logId = old.write("first", (ledger) => ledger.append(entry(1, "an old secret")));
  const before = openSearch(home);
  before.catchUp();
  before.close();
  old.db.$client.close();
  rmSync(databasePath(home, "index"));

  expect(openIndex(home).write("second", (ledger) => ledger.append(entry(1, "a new secret")))).toBe(logId);
  const search = openSearch(home);
  expect(await search.find({ query: "secret", logIds: [logId] })).toMatchObject([{ snippet: "a new secret" }]);
  search.catchUp();
  expect(search.stored()).toEqual(["a new secret"]);
});

test("a search.db whose pages are ruined is rebuilt, and the search that met it is answered", async () => {
  const home = testFolder();
  const logId = openIndex(home).write("log", (ledger) => ledger.append(entry(1, "still here")));
  const before = openSearch(home);
  before.catchUp();
  before.close();
  const db = new Sqlite(databasePath(home, "search"));
  const page = db.prepare("select rootpage from sqlite_schema where name = 'documents'").pluck().get();
  const bytes = db.serialize().fill(7, (page - 1) * 4096, page * 4096);
  db.close();
  writeFileSync(databasePath(home, "search"), bytes);

  const search = new Search({ home, log, isBackfilling: () => false });
  onTestFinished(() => search.close());
  const matches = await search.find({ query: "here", logIds: [logId], limit: 5 });
  expect(matches).toMatchObject([{ snippet: "still here", highlights: [[6, 10]] }]);
});
