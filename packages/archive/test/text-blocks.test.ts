import { Random } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, onTestFinished, test } from "vitest";
import { IndexReader } from "../src/store/index-reader.ts";
import { entry } from "./search/home.ts";
import { IndexWriter } from "./support/index-writer.ts";

function newWriter() {
  const writer = new IndexWriter(testFolder());
  onTestFinished(() => writer.close());
  return writer;
}

test("texts of every size read back as they were written: within their batch, after it and from another thread", () => {
  const [writer, random] = [newWriter(), new Random(1)];
  const sizes = [
    0,
    31,
    32,
    2 ** 15,
    2 ** 15,
    2 ** 15 + 1,
    ...Array.from({ length: 200 }, () => random.between(1, 3000)),
  ];
  const texts = sizes.map((size, index) =>
    `${index}${random.pick(["a", "é", "設", "\0"]).repeat(size)}`.slice(0, size),
  );
  let number = 0;
  for (const first of [0, 100]) {
    number = writer.write("log", (store) => {
      for (let index = first; index < (first ? texts.length : 100); index++) {
        store.append(entry(index + 1, texts[index]));
        const earlier = random.between(0, index);
        expect([store.get(index + 1).text, store.get(earlier + 1).text]).toEqual([texts[index], texts[earlier]]);
      }
    });
  }
  const reader = new IndexReader(writer.database.$client);
  expect([...reader.messagesAfter(number, 0)].map(({ text }) => text)).toEqual(texts);
  expect(writer.database.$client.prepare("select count(*) from text_blocks").pluck().get()).toBeGreaterThan(5);
});

test("the blocks of a batch that failed are not taken for those of the next", () => {
  const writer = newWriter();
  const fill = (letter) => (store) => {
    for (let seq = 1; seq <= 10; seq++) store.append(entry(seq, letter.repeat(20_000)));
    expect(store.get(1).text[0]).toBe(letter);
    if (letter === "a") throw new Error("disk full");
  };
  expect(() => writer.write("log", fill("a"))).toThrow("disk full");
  const number = writer.write("log", fill("b"));
  expect(writer.store.tables.messages.get(number, 1).text).toBe("b".repeat(20_000));
});

test("reading a conversation back looks at each call about once, however long it is", () => {
  const writer = newWriter();
  const number = writer.write("log", (store) => {
    for (let seq = 1; seq < 400; seq += 2) {
      const call = { after: store.append(entry(seq, "Look")), at: seq, id: `${seq}`, name: "Bash", input: '"ls"' };
      store.putCall(call);
      store.answerCall(call, store.append(entry(seq + 1, "a.txt", { role: "tool_result", input: "l…" })));
    }
  });
  let looks = 0;
  const sqlite = writer.database.$client.function("counted", (value) => ++looks && value);
  sqlite.exec(
    "create temp view tool_calls as select rowid, after_id, counted(result) as result, input, place from main.tool_calls",
  );
  const inputs = [...new IndexReader(sqlite).messagesAfter(number, 0)].map(({ wholeInput }) => wholeInput);
  expect(new Set(inputs)).toEqual(new Set([null, "ls"]));
  expect(looks).toBeLessThan(600);
});
