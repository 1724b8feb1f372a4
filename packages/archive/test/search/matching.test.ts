import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Finder } from "../../src/search/finder.ts";
import { entry, finish, Home } from "./home.ts";

const KEYS = ["one", "two", "three"];

test("after any writes, indexing, crashes and erasures, a search equals a plain scan", async () => {
  const characters = fc.constantFrom(...'abAB éÉ設定語🎉"*-%_(');
  const key = fc.constantFrom(...KEYS);
  const role = fc.constantFrom("user", "assistant", "tool_result");
  const content = {
    key,
    text: fc.string({ unit: characters, maxLength: 30 }),
    // A long message is stored in pieces, over several blocks.
    padding: fc.oneof({ weight: 5, arbitrary: fc.constant(0) }, fc.integer({ min: 4060, max: 4100 }), fc.nat(90_000)),
    role: fc.oneof(role, role, fc.constant("notice")),
    at: fc.nat(1e6),
  };
  const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
  const span = fc.record({ conversationId: key, above: optional(fc.nat(4)), upTo: optional(fc.nat(12)) });
  const action = fc.oneof(
    { weight: 12, arbitrary: fc.record({ do: fc.constant("append"), ...content }) },
    { weight: 2, arbitrary: fc.record({ do: fc.constant("revise"), pick: fc.nat(), ...content }) },
    { weight: 3, arbitrary: fc.record({ do: fc.constantFrom("go back", "go back", "erase"), key, pick: fc.nat() }) },
    { weight: 5, arbitrary: fc.record({ do: fc.constantFrom("step", "save", "save", "clean up", "crash") }) },
    {
      weight: 7,
      arbitrary: fc.record({
        do: fc.constant("find"),
        pick: fc.nat(),
        length: fc.integer({ min: 1, max: 9 }),
        within: optional(fc.array(span, { maxLength: 4 })),
        role: optional(role),
        since: optional(fc.nat(1e6)),
        limit: fc.integer({ min: 1, max: 5 }),
      }),
    },
  );
  const plain = (text) => text.replace(/ +/g, " ").trim().toLowerCase();
  let hits = 0;

  const property = fc.property(fc.array(action, { minLength: 40, maxLength: 100 }), (actions) => {
    const home = new Home();
    const model = { one: [], two: [], three: [] };
    for (const [turn, action] of actions.entries()) {
      const rows = model[action.key];
      const row = rows?.[action.pick % rows.length];
      const text = "x".repeat(action.role === "tool_result" ? 0 : action.padding) + action.text;
      const content = { role: action.role, at: action.at * 100 + turn, text, said: action.text };
      if (action.do === "step") home.index.indexer.catchUp().next();
      else if (action.do === "save") home.index.indexer.save();
      else if (action.do === "clean up") finish(home.index.indexer.erase());
      else if (action.do === "crash") home.endThread();
      else if (action.do === "append") {
        const previous = rows.findLast(({ live }) => live)?.seq ?? 0;
        rows.push(entry(rows.length + 1, text, { ...content, previous, live: true }));
        home.append(action.key, [rows.at(-1)]);
      } else if (action.do === "erase") {
        rows.length = 0;
        home.erase(action.key);
      } else if (action.do === "revise" && row) {
        home.write(action.key, (store) => store.revise(Object.assign(row, content)));
      } else if (action.do === "go back" && row) {
        for (const each of rows) each.live = false;
        for (let each = row; each; each = rows[each.previous - 1]) each.live = true;
        home.write(action.key, (store) => store.setTip(row.seq));
      } else if (action.do === "find") {
        const { pick, length, within, role, limit } = action;
        const all = KEYS.flatMap((conversationId) => model[conversationId].map((row) => ({ ...row, conversationId })));
        const source = [...(all[pick % all.length]?.said || "a")];
        const query = source
          .slice(pick % source.length)
          .slice(0, length)
          .join("");
        const since = action.since && action.since * 100;
        const isIn = (row, { conversationId, above = 0, upTo = Infinity }) =>
          conversationId === row.conversationId && row.seq > above && row.seq <= upTo;
        const expected = all
          .filter((row) => within?.some((span) => isIn(row, span)) ?? true)
          .filter((row) => row.live && row.role !== "notice" && row.role === (role ?? row.role))
          .filter((row) => row.at >= (since ?? 0) && plain(query) && plain(row.said).includes(plain(query)))
          .sort((a, b) => b.at - a.at)
          .slice(0, limit)
          .map(({ conversationId, seq, role, at }) => ({ conversationId, seq, role, at }));
        const found = home.find(query, { within, role, since, limit });
        expect(found).toMatchObject(expected);
        for (const { snippet, highlights } of found) {
          expect(new Set(highlights.map((range) => plain(snippet.slice(...range))))).toEqual(new Set([plain(query)]));
        }
        hits += found.length;
      }
    }
    home.close();
  });
  await checkProperty(property, 40, { endOnFailure: true });
  expect(hits).toBeGreaterThan(100);
});

test("a query of any length is found wherever it lies in a long message", () => {
  const home = new Home();
  const text = Array.from({ length: 6000 }, (_, n) => `${n}設🎉`).join("");
  home.append("long", [entry(1, text)]);
  home.save();
  for (const length of [12, 127, 128, 129, 1000]) {
    for (let start = 3800; start < 4200; start += 37) {
      const query = text.slice(start, start + length).replace(/^\p{Cs}|\p{Cs}$/gu, "");
      expect(home.find(query)).toHaveLength(1);
    }
  }
  expect(home.find(`${text.slice(0, 300)} but then something else`)).toEqual([]);
});

test("a quiet conversation is found behind thousands of newer matches, and equal times go by position", () => {
  const home = new Home();
  const quiet = Array.from({ length: 100 }, (_, n) => ({ conversationId: `quiet ${n}` }));
  for (const [n, { conversationId }] of quiet.entries()) home.append(conversationId, [entry(n + 1, "ok then")]);
  home.append(
    "busy",
    Array.from({ length: 3000 }, (_, n) => entry(n + 1, "ok then", { at: 5000 })),
  );
  home.save();
  for (const query of ["then", "ok"]) {
    expect(home.find(query, { within: quiet, limit: 2 })).toMatchObject([{ seq: 100 }, { seq: 99 }]);
    expect(home.find(query, { within: [quiet[6], { conversationId: "unknown" }] })).toMatchObject([{ seq: 7 }]);
    expect(home.find(query, { limit: 2 })).toMatchObject([{ seq: 3000 }, { seq: 2999 }]);
  }
});

test("a search misses nothing when its segment is replaced under it", () => {
  const home = new Home();
  home.append("first", [entry(1, "a needle"), entry(2, "a needle", { role: "assistant" })]);
  home.save();
  const search = new Finder(home.index, { query: "needle", limit: 5 }).run();
  search.next();
  home.append("second", [entry(1, "hay")]);
  home.save();
  expect(finish(search)).toMatchObject([{ seq: 2 }, { seq: 1 }]);
});
