import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { markdownPages, REPOSITORY, readFromRepository } from "@shepherd/simulator/testing";
import Slugger from "github-slugger";
import { marked } from "marked";
import { expect, test } from "vitest";

function outline(page: string) {
  const slugger = new Slugger();
  const links: string[] = [];
  const anchors: string[] = [];
  marked.walkTokens(marked.lexer(readFromRepository(page)), (token) => {
    if (token.type === "link" || token.type === "image") links.push(token.href);
    if (token.type === "heading") anchors.push(slugger.slug(token.text));
  });
  return { links: links.filter((link) => !URL.canParse(link)), anchors };
}

function resolves(page: string, link: string) {
  const [path, anchor] = link.split("#").map(decodeURIComponent);
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(REPOSITORY, target)) && (!anchor || outline(target).anchors.includes(anchor));
}

test("every relative link and anchor resolves", () => {
  const links = markdownPages().flatMap((page) => outline(page).links.map((link) => ({ page, link })));
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter(({ page, link }) => !resolves(page, link))).toEqual([]);
  expect(["docs/none.md", "docs/cli.md#none", "#none"].filter((link) => resolves("README.md", link))).toEqual([]);
});

test.each(["README.md", "README.ja.md"])("%s leads to every page of the manual", (readme) => {
  const { links } = outline(readme);
  expect(markdownPages().filter((page) => page.startsWith("docs/") && !links.includes(page))).toEqual([]);
});
