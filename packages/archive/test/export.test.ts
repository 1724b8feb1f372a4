import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { parseFragment } from "parse5";
import { expect, test } from "vitest";
import { MarkdownExport } from "../src/present/export.ts";
import { quoted } from "../src/present/markdown.ts";

const RENDERERS = {
  commonmark: (text) => micromark(text, { allowDangerousHtml: true }),
  gfm: (text) => micromark(text, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] }),
};

function exported(messages, facts = {}) {
  const document = new MarkdownExport({ agentLabel: "Claude", title: "A title", ...facts });
  for (const message of messages) document.add(message);
  return document.finish();
}

const childrenOf = (node) => (node.childNodes ?? []).filter(({ value }) => value === undefined || value.trim());
const descendants = (node) => childrenOf(node).flatMap((child) => [child, ...descendants(child)]);
const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join("");

const PIECES = [
  ...["\n", "\n", "\n", "\n\n", "\r", "\u2028", " ", "  ", "    ", "\t", "a", "\\", "\\\\", "\x1b[2J", "\0"],
  ...["`", "`", "``", "```", "````", "~~~", "```js", "- ", "1. ", "> ", "# ", "---", "===", "*", "_", "$$"],
  ...["<", ">", "</details>", "</blockquote>", "</summary>", "<details>", "<b>", "<code>", "</code>", "<!--", "<?"],
  ...["<pre>", "<script>", "<table>", "<img src=x>", "<![CDATA[", "&lt;", "&"],
  ...["[", "]", "](", ")", "(", '"', "!", ":", "![a](b)", "[x]: /y", "[x]", "[^1]: z", "[^1]", "[x\n]: /y"],
  ...["|", "| a | b |\n|-|-|\n", "http://a.example/", "www.a.example", "a@b.example"],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 25, size: "max" }).map((pieces) => pieces.join(""));
/** All that Markdown itself can make, but for images and footnotes. */
const FROM_MARKDOWN =
  /^(#text|p|br|hr|h\d|blockquote|[uo]l|li|input|pre|code|em|strong|del|a|t(able|head|body|[rhd]))$/;

test.each(Object.keys(RENDERERS))("no text leaves its block, as %s and a browser read it", (renderer) =>
  checkProperty(
    fc.property(fc.array(hostile, { minLength: 8, maxLength: 8 }), (texts) => {
      const [prompt, answer, name, input, output, notice, title, branch] = texts;
      const markdown = exported(
        [
          { role: "user", text: prompt },
          { role: "assistant", text: answer },
          { role: "tool_result", toolName: `t${name.replace(/\s/g, "")}t`, input: `i${input}`, text: `o${output}` },
          { role: "notice", text: `n${notice}`.slice(0, 100) },
          { role: "assistant", text: "[x] [^1] end" },
        ],
        { title: `t${title}`, branch: `b${branch}` },
      );
      const blocks = childrenOf(parseFragment(RENDERERS[renderer](markdown)));
      const names = (nodes) => nodes.map(({ nodeName }) => nodeName).join(" ");
      expect(names(blocks)).toBe("h1 p h2 blockquote h2 blockquote details p blockquote");
      for (const node of [blocks[3], blocks[5]].flatMap(descendants)) expect(node.nodeName).toMatch(FROM_MARKDOWN);
      expect(names(childrenOf(blocks[6]))).toBe("summary p pre");
      expect(names(descendants(childrenOf(blocks[6])[1]))).toBe("strong #text code #text");
      expect(names(descendants(blocks[7]))).toBe("i #text");
      expect(names(descendants(blocks[8]))).toBe("p #text");
      expect(textOf(blocks[8]).trim()).toBe("[x] [^1] end");
    }),
    200,
  ),
);

test.each([
  ["Use `Vec<String>` & <b>", "<p>Use <code>Vec&lt;String&gt;</code> &amp; &lt;b&gt;</p>"],
  [
    "# Plan\n**Bold** [a](https://a.example)",
    '<h4>Plan</h4>\n<p><strong>Bold</strong> <a href="https://a.example">a</a></p>',
  ],
  ["```html\n<p>[a]: b\n```", '<pre><code class="language-html">&lt;p&gt;[a]: b\n</code></pre>'],
  ["````\n```\n````\nText", "<pre><code>```\n</code></pre>\n<p>Text</p>"],
  [
    "1. Run:\n   ```\n   a <b\n   ```\n2. Done",
    "<ol>\n<li>Run:\n<pre><code>a &lt;b\n</code></pre></li>\n<li>Done</li>\n</ol>",
  ],
  ["See:\n\n    <div>\n\nEnd", "<p>See:</p>\n<pre><code>&lt;div&gt;\n</code></pre>\n<p>End</p>"],
  ["![chart](https://a.example/c.png)", '<p>!<a href="https://a.example/c.png">chart</a></p>'],
  ["[x]: /y", "<p>[x]: /y</p>"],
])("%j keeps its words and its formatting", (text, html) => {
  expect(RENDERERS.gfm(quoted(text))).toBe(`<blockquote>\n${html}\n</blockquote>`);
});

test("a run of tool calls is one fold, which names its tools and counts its failures", () => {
  const call = (toolName, input, text, isError) => ({
    role: "tool_result",
    toolName,
    input,
    text,
    compact: { isError },
  });
  const messages = [
    { role: "user", text: "Fix it" },
    call("Bash", "npm test", "1 failed", true),
    call("Edit", "a.ts", "", false),
    { role: "assistant", text: "Fixed." },
  ];
  expect(exported(messages, { model: "m-1", startedAt: "2026-05-31T09:30:00.000Z" }).split("\n\n")).toEqual([
    "# A title",
    "Claude · `m-1` · 2026-05-31 09:30 UTC · 4 messages",
    "## User",
    "> Fix it",
    "## Claude",
    "<details>\n<summary>2 tool calls: Bash, Edit (1 failed)</summary>",
    "**Bash** (failed) `npm test`",
    "```\n1 failed\n```",
    "**Edit** `a.ts`",
    "</details>",
    "> Fixed.\n",
  ]);
});
