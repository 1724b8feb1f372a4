import { expect, test } from "vitest";
import { descriptorOf } from "../../src/kinds.ts";
import { hasDrawnEditor, isDialog } from "../../src/shared/launch/screens.ts";

const editorOf = async (kind: string) => (await descriptorOf(kind).launch()).editor;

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
])("a draft and shell mode are told from an empty editor and its hint (%s, %#)", async (kind, screen, draft) => {
  expect((await editorOf(kind)).draft(screen).trim()).toBe(draft);
});

const MENU_TALK = "> 1. Sign in\n  2. Use a key\nPaste the code here.\nPress enter to continue";

test.each([
  ["claude", true, " Trust this folder?\n ❯ No, exit\n   Yes, I trust this folder\n enter to confirm · esc to cancel"],
  ["codex", true, "> 1. Sign in with ChatGPT\n  2. Sign in another way\n\n  Press enter to continue"],
  ["gemini", true, "╭───╮\n│ Do you trust the files? │\n│ ● 1. Trust folder │\n│   2. Don't trust │\n╰───╯"],
  [
    "pi",
    true,
    `${RULE}\n Trust project folder?\n → Trust\n   Do not trust\n ↑↓ navigate  enter select  escape cancel\n${RULE}`,
  ],
  ["claude", true, " Browser didn't open? Use the url below to sign in\n\n Paste code here if prompted >"],
  ["claude", true, `${RULE}\n  Settings\n    Time format   auto\n  ↓ to navigate · esc to go back`],
  ["claude", false, `${MENU_TALK}\n${RULE}\n❯\n${RULE}\n  ? for shortcuts`],
  ["codex", false, `${MENU_TALK}\n\n› Ask Codex to do anything\n\n  GPT-5.5 default · ~/app`],
  ["pi", false, `${MENU_TALK}\n${RULE}\n\n${RULE}\n~/app\n0.0%/200k (auto)`],
  ["gemini", false, `${MENU_TALK}\n${"▄".repeat(40)}\n *   Type your message\n${"▀".repeat(40)}\n workspace\n ~/app`],
  ["opencode", false, `${MENU_TALK}\n  ┃\n  ┃  Build · scripted\n  ╹${"▀".repeat(40)}\n  ctrl+p commands`],
  ["claude", false, `${RULE}\n❯ 1. A numbered task that was pasted\n  2. and not yet sent\n${RULE}\n  ? for shortcuts`],
])("a question is told from an editor below talk of one (%s, %#)", async (kind, asks, screen) => {
  expect(isDialog(screen, await editorOf(kind))).toBe(asks);
});

test("a shell prompt's own frame is no agent's editor", () => {
  const shell = `╭─ ~/app ${RULE} 12:00\n╰─ `;
  expect([
    hasDrawnEditor(shell, `${shell}claude`, {}),
    hasDrawnEditor(shell, `${shell}claude\n${RULE}\n❯`, {}),
  ]).toEqual([false, true]);
});
