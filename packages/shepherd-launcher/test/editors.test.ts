import { editorOf } from "@shepherd/launcher-core/kinds/index";
import { isOwnPaste, receiptOf } from "@shepherd/launcher-core/rules/paste";
import { expect, test } from "vitest";
import { scriptedLauncher } from "./support/scripted.ts";

const RULE = "─".repeat(40);
const faint = (text: string) => `\x1b[0;2m${text}\x1b[0m`;
const cursor = (text = " ") => `\x1b[7m${text}\x1b[27m`;
const boxed = (text: string, top = RULE) => `❯ Earlier\n${top}\n${text}\n${RULE}\n  footer\n  ${RULE}\n  status\n`;
const shaded = (text: string) => `${faint(RULE)}\n${"▄".repeat(40)}\n ${text}\n${"▀".repeat(40)}\n ~/app\n`;
const barred = (text: string, agent = "Build · scripted") => {
  const rows = ["", text, "", agent].map((row) => `${`  ┃  ${row}`.padEnd(60)}Sidebar`);
  return `  ┃  Earlier\n\n${rows.join("\n")}\n  ╹${"▀".repeat(50)}\n   ctrl+p commands\n`;
};

test.each([
  ["claude", boxed(`❯ ${cursor()}`), ""],
  ["claude", boxed(`❯ ${cursor("r")}${faint("un the tests")}`), ""],
  ["claude", boxed(`❯ ${cursor("T")}ry "fix lint errors"`), ""],
  ["claude", boxed(`❯ ${cursor("r")}un the tests`), "run the tests"],
  ["claude", boxed("❯ \x1b[38;2;2;2;2mcoloured\x1b[39m", `${RULE} name ──`), "coloured"],
  ["claude", boxed("❯\n\n  third line"), "third line"],
  ["claude", boxed(`! ${faint("git status")}`), "!"],
  ["codex", boxed(`› ${faint("Explain this codebase")}`), ""],
  ["codex", "› Earlier\n\n• Answer\n\n› Ask Codex to do anything\n\n  GPT-5.5 · ~/app\n", ""],
  ["codex", `› Earlier\n${RULE}\n\n› half\n  typed\n\n  GPT-5.5 · ~/app\n`, "half\n  typed"],
  ["codex", boxed("!"), "!"],
  ["gemini", shaded(">   Type your message or @path/to/file"), ""],
  ["gemini", shaded("*   Press 'Esc' for NORMAL mode."), ""],
  ["gemini", shaded("> Type your message here"), "Type your message here"],
  ["gemini", shaded("!   Type your shell command"), "!   Type your shell command"],
  ["gemini", `╭${RULE}╮\n│ > half typed   │\n╰${RULE}╯\n`, "half typed"],
  ["opencode", barred('Ask anything… "Fix broken tests"'), ""],
  ["opencode", barred(""), ""],
  ["opencode", barred("half typed"), "half typed"],
  ["opencode", barred("", "Shell"), "!"],
  ["pi", boxed(cursor(), `── ⠸ Working ${RULE}`), ""],
  ["pi", boxed(`!${cursor()}`), "!"],
])("a draft and shell mode are told from an empty editor and its hint (%s, %#)", (kind, screen, draft) => {
  expect(editorOf(kind).draft(screen).trim()).toBe(draft);
});

test("only the whole of our own paste counts as ours", () => {
  const long = Array.from({ length: 40 }, (_, line) => `Line ${line}`).join("\n");
  const ours = [long, long.split("\n").slice(-8).join("\n  "), "[Pasted text #3 +39 lines]", "[paste #1 +40 lines]"];
  const theirs = ["Line", "Line 39", "[Pasted text #4 +7 lines]", "[Pasted text #4]", `${ours[2]} and more`];
  expect([...ours, ...theirs].filter((draft) => isOwnPaste(draft, long))).toEqual(ours);
});

test.each([
  ["Go on", "whole"],
  ["[search mode]\n\nGo on", "whole"],
  ["half typedGo on", "joined"],
  ["half typed\nGo on", "joined"],
  ["Go on, and push", "joined"],
  ["Stop", undefined],
])("a logged %j is a %s receipt", (logged, receipt) => {
  expect(receiptOf(logged, "Go on", "/runs/r/prompt-1.md")).toBe(receipt);
});

test("a prompt that reaches the log joined to other text is not delivered, and not sent again", async () => {
  const { json, launches, world } = await scriptedLauncher();
  await json("run", "One", "--name", "kept", "--keep", "--wait");
  const [{ pane, agent }] = launches;
  pane.onPrompt = (text) => agent.turn(`half typed${text}`, "Did both");
  const { run } = await json("send", "kept", "Two", "--wait");
  expect(run).toMatchObject({ state: "failed", failure: { cause: "uncertain" }, prompts: [{ deliveredAt: null }] });
  expect(run.failure.text).toContain("joined to text");
  expect(pane.prompts).toEqual(["One", "Two"]);

  const peer = world.addAgent({ kind: "claude", name: "other" });
  peer.pane.setScreen(boxed("❯ half typed"));
  expect((await json("send", "other", "Hello")).error.code).toBe("agent_blocked");
  expect(peer.pane.prompts).toEqual([]);
});
