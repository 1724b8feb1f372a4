import { describe, expect, test } from "vitest";
import { readWholeLog } from "../src/index.ts";
import { DIALECTS, install } from "./dialects/index.ts";
import { lineOf, readOnce } from "./support/follow.ts";
import { jsonLines, scratch } from "./support/scratch.ts";

const SAVED_AS = {
  "CRLF and a byte order mark": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "carriage returns alone": (text) => text.replaceAll("\n", "\r"),
  "no last newline": (text) => text.trimEnd(),
  "blank lines and indentation": (text) => `\n${text.replaceAll("\n", " \n\n\t")}`,
  "spaces inside records": (text) => text.replace(/(?<!\\)":/g, '": '),
  "NULs between records": (text) => text.replaceAll("\n", "\n\0\0\0"),
};

describe.each(DIALECTS)("$kind: $name", (fixture) => {
  test("reads as the person saw it", async () => {
    const log = await readOnce(install(fixture, scratch()));
    expect(log.lines).toEqual(fixture.lines);
    expect(log.endings).toEqual(fixture.endings);
    if (fixture.summary) expect(log.summary).toMatchObject(fixture.summary);
    expect(log.summary.skipped).toEqual(fixture.summary?.skipped ?? {});
  });

  test("reads the same however it was saved", async () => {
    const clean = await readWholeLog(install(fixture, scratch()).path);
    for (const [how, save] of Object.entries(SAVED_AS)) {
      const { path } = install(fixture, scratch(), save(jsonLines(fixture.records)));
      const { location, entries, summary } = await readWholeLog(path);
      expect(location.kind, how).toBe(fixture.kind);
      expect(entries.map(lineOf), how).toEqual(fixture.lines);
      expect({ ...summary, ending: summary.ending?.outcome }, how).toEqual({
        ...clean.summary,
        ending: clean.summary.ending?.outcome,
      });
    }
  });

  test("reads a record that follows a cut-off one on the same line", async () => {
    const [first, ...rest] = fixture.records;
    const content = jsonLines([first]) + rest.map((record) => `{"type":"us${jsonLines([record])}`).join("");
    const log = await readOnce(install(fixture, scratch(), content));
    expect(log.lines).toEqual(fixture.lines);
    expect(log.summary.skipped.damaged).toBe(rest.length);
  });

  test("hides nothing around damaged lines", async () => {
    const [first, ...rest] = fixture.records;
    const content = jsonLines([first]) + rest.map((record) => `{"type":"us\n${jsonLines([record])}`).join("");
    const log = await readOnce(install(fixture, scratch(), content));
    expect(log.lines).toEqual(fixture.lines);
    expect(log.summary.skipped.damaged).toBe(rest.length);
  });
});
