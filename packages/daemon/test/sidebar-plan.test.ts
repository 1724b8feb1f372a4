import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { dueReports, RENEW_MS, TTL_MS, wantedReports } from "../src/sidebar/plan.ts";
import { agentRow, workspaceRow } from "../src/sidebar/wording.ts";

const agentWith = (history) => ({
  terminalId: "t1",
  paneId: "w1:p1",
  workspaceId: "w1",
  state: "idle",
  history: { turn: "finished", ...history },
});
const saying = (text) => agentWith({ lastAssistantMessage: { text } });
const writtenAt = (at, reports) => new Map(reports.map((report) => [report.key, { ...report, at }]));

test("a value is written when it changes, and otherwise only to renew it, well before it expires", () => {
  const wanted = wantedReports([saying("one")]);
  const written = writtenAt(0, wanted);
  expect(dueReports(wanted, written, 19_999)).toEqual([]);
  expect(dueReports(wanted, written, RENEW_MS)).toEqual(wanted);
  expect(TTL_MS - RENEW_MS).toBeGreaterThanOrEqual(15_000);
  expect(dueReports(wantedReports([saying("two")]), written, 1)).toMatchObject([{ tokens: { shepherd_last: "two" } }]);
});

test("what is no longer wanted is cleared", () => {
  expect(dueReports([], writtenAt(0, wantedReports([saying("one")])), 1).map(({ tokens }) => tokens)).toEqual([
    { shepherd_name: null, shepherd_last: null, shepherd_task: null, shepherd_context: null, shepherd_attention: null },
    { shepherd_sum: null },
  ]);
});

test("the last word follows the state, and is never the answer to an earlier prompt", () => {
  const old = { lastAssistantMessage: { text: "Old", ref: "k-z" }, lastUserMessage: { text: "New", ref: "k-10" } };
  const row = (state, history) => agentRow({ ...agentWith({ ...old, ...history }), state });
  expect([
    row("working", { turn: "working" }),
    row("idle", { turn: "finished" }),
    row("blocked", { turn: "waiting" }),
    row("stalled", { turn: "working", activity: "Bash: make" }),
    row("failed", { turn: "failed", failure: "429 Too Many Requests" }),
  ]).toMatchObject([
    { shepherd_last: "▸ working", shepherd_attention: null },
    { shepherd_last: null, shepherd_attention: null },
    { shepherd_last: "? waiting for you", shepherd_attention: "blocked" },
    { shepherd_last: "! stalled: Bash: make", shepherd_attention: "stalled" },
    { shepherd_last: "! 429 Too Many Requests", shepherd_attention: "failed" },
  ]);
});

test("a workspace counts its agents by state, in order of need", () => {
  const agents = ["idle", "done", "stalled", "unknown", "done", "failed"].map((state) => ({ state }));
  expect(workspaceRow(agents).shepherd_sum).toBe("1 failed · 1 stalled · 2 done · 1 idle");
});

test("the task is the latest prompt, unless that is too short to tell and there is a title", () => {
  const task = (text, title) => agentRow(agentWith({ lastUserMessage: { text }, title })).shepherd_task;
  expect([task("Now fix the checkout", "Cart"), task("yes", "Cart"), task("yes", null)]).toEqual([
    "Now fix the checkout",
    "Cart",
    "yes",
  ]);
});

test("the context is a share of the window where the log gives one, and otherwise a count", () => {
  const context = (usage) => agentRow(agentWith({ model: "gpt-5", usage })).shepherd_context;
  expect(context({ contextTokens: 42_000, contextWindow: 200_000 })).toBe("21% · gpt-5");
  expect(context({ contextTokens: 42_000, contextWindow: null })).toBe("42k · gpt-5");
  expect(context(null)).toBe("gpt-5");
});

test("near its context window or a rate limit, the row says so first", () => {
  const context = (contextTokens, limits) =>
    agentRow(agentWith({ model: "m", usage: { contextTokens, contextWindow: 100 }, limits })).shepherd_context;
  const limit = (usedPercent, resetsAt = null) => [{ name: "5h", usedPercent, resetsAt }];
  expect(context(79, limit(79.9))).toBe("79% · m");
  expect(context(80, [])).toBe("! context 80% full · m");
  expect(context(10, limit(95))).toBe("! 5h limit 95% used · 10% · m");
  expect(context(10, limit(95, "2020-01-01T00:00:00.000Z"))).toBe("10% · m");
});

test("Herdr would keep any value just as it is sent", async () => {
  const pieces = fc.constantFrom(
    "a",
    "羊",
    "🐑",
    " ",
    "\n",
    "\r\n",
    "\t",
    "\u001b[2J",
    "\u0085",
    "\u202e",
    "\ud83d",
    "**",
  );
  const property = fc.property(fc.string({ unit: pieces, maxLength: 200, size: "max" }), (text) => {
    const value = agentRow(saying(text)).shepherd_last ?? "nothing";
    expect(value).toMatch(/^(?! )[^\p{Cc}\p{Cs}\u202e]{1,80}(?<! )$/u);
  });
  await checkProperty(property, 300);
});
