// Speed is for the benchmark to show. These tests count the work that would make a search or an append slow.
import { statSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { entry, finish, Home } from "./home.ts";

const WORDS = "the a file test error is not in of function returns when it fails check".split(" ");

/** Three segments' worth of common words, in which "test" never follows "error". */
function largeHome() {
  const home = new Home();
  for (let conversation = 0; conversation < 50; conversation++) {
    const messages = Array.from({ length: 40 }, (_, n) => {
      const words = Array.from({ length: 600 }, (_, at) => WORDS[(at * at + at * n + conversation) % WORDS.length]);
      const text = `${words.join(" ").replaceAll("error test", "error")} id${conversation}x${n}.`;
      return entry(n + 1, text, { role: n % 2 ? "assistant" : "user", at: conversation * 100 + n });
    });
    home.append(`c${conversation}`, messages);
  }
  home.append("c0", [entry(41, "zq 設定", { at: 41 })]);
  home.save();
  return home;
}

test("a search reads few of the blocks, and only its hits from index.db", () => {
  const home = largeHome();
  const { store, reader } = home.index;
  expect([...store.segments].flatMap(({ summaries }) => summaries).length).toBeGreaterThan(200);
  const [blocks, messages] = [vi.spyOn(store, "entriesIn"), vi.spyOn(reader, "message")];
  for (const [query, filter, hits] of [
    ["id7x7.", {}, 1],
    ["absent", {}, 0],
    ["error test", {}, 0],
    ["zq", {}, 1],
    ["設", {}, 1],
    ["e", {}, 20],
    ["the", { role: "user" }, 20],
    ["the", { role: "tool_result" }, 0],
    ["id", { within: [{ conversationId: "c9", above: 30, upTo: 33 }] }, 3],
    ["id", { since: 4938 }, 2],
  ]) {
    blocks.mockClear();
    messages.mockClear();
    expect(home.find(query, filter), query).toHaveLength(hits);
    expect(blocks.mock.calls.length, query).toBeLessThan(10);
    expect(messages, query).toHaveBeenCalledTimes(hits);
  }
});

test("an append is read alone and writes nothing, and a restart reads nothing again", () => {
  const home = new Home();
  for (const key of ["live", "ended"]) home.append(key, [entry(1, "earlier")]);
  home.save();
  home.endThread();
  const read = vi.spyOn(home.index.reader, "messagesAfter");
  const written = () => statSync(`${home.searchPath}-wal`).size;
  const before = written();
  home.append("live", [entry(2, "later")]);
  finish(home.index.indexer.catchUp());
  expect(read.mock.calls).toEqual([[home.index.reader.numberOf("live"), 1]]);
  expect(written()).toBe(before);
  expect(home.find("later")).toHaveLength(1);
});

test("a search of one conversation does not wait for the others to be indexed", () => {
  const home = new Home();
  for (const key of ["backlog", "live"]) home.append(key, [entry(1, `said in ${key}`)]);
  expect(home.find("said", { within: [{ conversationId: "live" }] })).toHaveLength(1);
  expect(home.index.indexer.unsavedEntries()).toMatchObject([{ text: "SAID IN LIVE" }]);
});

test("a search does the same work however many other conversations there are", () => {
  const [few, many] = [20, 200].map((count) => {
    const home = new Home();
    for (let n = 0; n < count; n++) home.append(`c${n}`, [entry(1, `a needle in ${n}`, { at: n })]);
    home.save();
    const { store, reader } = home.index;
    const spies = [
      ...["progressOf", "blocksWith", "entriesIn"].map((name) => vi.spyOn(store, name)),
      ...["numberOf", "keyOf", "message", "messagesAfter"].map((name) => vi.spyOn(reader, name)),
    ];
    expect(home.find("needle", { limit: 5 })).toHaveLength(5);
    expect(home.find("needle", { within: [{ conversationId: "c3" }] })).toHaveLength(1);
    return spies.map((spy) => spy.mock.calls.length);
  });
  expect(many).toEqual(few);
});

test("saving again and again leaves one small segment, not many", () => {
  const home = new Home();
  for (let seq = 1; seq <= 5; seq++) {
    home.append("live", [entry(seq, `turn ${seq}`)]);
    home.save();
  }
  expect(home.index.store.segments.size).toBe(1);
  expect(home.find("turn")).toHaveLength(5);
});
