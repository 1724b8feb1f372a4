import { logKey } from "@shepherd/agents";
import { describeInput } from "@shepherd/agents/shared/reduce/tool-input";
import { excerpt } from "@shepherd/base/excerpt";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compactToolResult } from "../src/present/compact.ts";
import { toMessage } from "../src/present/message.ts";
import { parseRef, refOf } from "../src/present/refs.ts";

const BODY = "Zq7".repeat(12);
const rows = (count, label = "row") =>
  Array.from({ length: count }, (_, index) => `${label} ${index} is fine`).join("\n");

describe("excerpts and compact results", () => {
  test("are well-formed and within their limit, whatever the text", async () => {
    const piece = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("🐑", "\ud83d", "\n", "Error: x\n", "\x1b[31m"),
    );
    const text = fc.array(fc.tuple(piece, fc.nat(400))).map((runs) => runs.map(([run, n]) => run.repeat(n)).join(""));
    const property = fc.property(text, fc.integer({ min: 1, max: 3000 }), (original, limit) => {
      const compact = compactToolResult(original);
      for (const [shown, max] of [
        [excerpt(original, limit), limit],
        [compact.text, 1600],
      ]) {
        expect(shown.length).toBeLessThanOrEqual(max);
        expect(shown.isWellFormed() && !shown.includes("\x1b")).toBe(true);
      }
      expect(compact.compaction).toMatchObject({ originalChars: original.length, returnedChars: compact.text.length });
    });
    await checkProperty(property, 300);
  });

  test("an excerpt says how much it leaves out", () => {
    expect(excerpt("short", 5)).toBe("short");
    expect(excerpt("x".repeat(1000), 64)).toBe(`${"x".repeat(40)}… [960 more characters]`);
  });

  test("a short result stays whole", () => {
    expect(compactToolResult("x".repeat(1600))).toMatchObject({
      text: "x".repeat(1600),
      compaction: { mode: "whole" },
    });
  });

  test.each([
    ["Read", "cart.ts", false, []],
    ["exec_command", "cd app && sed -n '1,900p' cart.ts", false, []],
    ["shell", "bash -lc cat cart.ts", false, []],
    ["Bash", "npm test | cat", false, ["FAIL cart"]],
    ["Bash", "cat cart.ts missing.ts", true, ["on error, retry", "FAIL cart"]],
  ])("%s of %s, failed: %s, picks out %j", (toolName, input, isError, picked) => {
    const lines = ["on error, retry", "FAIL cart"];
    for (const count of [500, 100_000]) {
      const { text } = compactToolResult([rows(500), ...lines, rows(count)].join("\n"), { toolName, input, isError });
      expect(lines.filter((line) => text.includes(line))).toEqual(picked);
    }
  });

  test.each([500, 100_000])("a long one keeps its ends and the failures among %i lines", (count) => {
    const noise = rows(50, "checked error handling in");
    const { text, compaction } = compactToolResult(
      [rows(count), noise, "0 errors", "FAIL cart.test.ts: expected 30, got 2", rows(count, "late"), "Done in 3s"].join(
        "\n",
      ),
    );
    expect(compaction.mode).toBe("head-failures-tail");
    expect(text).toMatch(/^row 0 is fine\n.*characters cut.*FAIL cart.test.ts: expected 30, got 2\n.*Done in 3s$/s);
    expect(text).not.toContain("0 errors");
  });
});

describe("messages", () => {
  const key = logKey({ kind: "pi", path: "/a.jsonl", sessionId: null });
  const entry = { seq: 77, previous: 0, at: 0, role: "tool_result", toolName: "bash", isError: true };

  test("only `full` gives the exact text", () => {
    const secret = { ...entry, input: `curl\n ghp_${BODY}`, text: `\x1b[1mghp_${BODY}\n${rows(500)}` };
    expect(JSON.stringify(toMessage(secret, key))).not.toMatch(/Zq7|u001b/);
    expect(toMessage(secret, key)).toMatchObject({ input: "curl [masked]", compact: { isError: true } });
    expect(toMessage(secret, key, { full: true })).toMatchObject({ text: secret.text, compact: { text: secret.text } });
  });

  test.each([
    [{ connection: { host: "db", password: "hunter" } }, 'connection=db password="[masked]"'],
    [{ image: "app", password: "correct horse battery" }, 'image=app password="[masked]"'],
    [{ env: [{ name: "DB_PASS", value: "hunter" }] }, 'env=DB_PASS DB_PASS="[masked]"'],
    [{ key: "API_KEY", value: "hunter" }, 'key=API_KEY API_KEY="[masked]"'],
    [{ headers: { "X-Api-Key": "hunter", Accept: "text" } }, 'headers=X-Api-Key="[masked]" text'],
    [{ headers: { Authorization: "Basic aHVudGVy" } }, 'headers=Authorization="Basic [masked]"'],
    [{ query: { secret: 123456 } }, 'secret="[masked]"'],
    [{ name: "colour", value: "red" }, "name=colour value=red"],
  ])("a credential among a tool's arguments is masked in its description: %j", (input, shown) => {
    expect(toMessage({ ...entry, input: describeInput(input), text: "" }, key).input).toBe(shown);
  });

  test("a ref leads back to its log and place", () => {
    for (const seq of [1, 2 ** 32 - 1]) expect(parseRef(refOf(key, seq))).toEqual({ key, seq });
    expect(parseRef("w1:p2")).toBeNull();
  });

  test("a log's key does not depend on whether its session is known, but sessions of one database differ", () => {
    expect(logKey({ kind: "pi", path: "/a.jsonl", sessionId: "s" })).toBe(key);
    const [one, two] = ["s1", "s2"].map((sessionId) => logKey({ kind: "opencode", path: "/o.db", sessionId }));
    expect(one).not.toBe(two);
  });
});
