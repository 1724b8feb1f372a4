import { type Document, isAlias, isCollection, isMap, isNode, isScalar, isSeq, parseDocument, visit } from "yaml";
import type { Addition } from "./propose.ts";

const HEADING = ` Where shepherd-launch sends work. A profile is a kind of agent, with an optional model and account.
 Each list under \`tasks\` is tried in order; a role or \`--model task:NAME\` chooses the list.`;

function nodeOf(document: Document, value: unknown) {
  const node = document.createNode(value);
  visit(node, { Seq: (_, list) => void Object.assign(list, { flow: true }) });
  return node;
}

/** Makes a key with nothing after it into an empty map, keeping its comments. */
function openMap(document: Document, keys: string[]): void {
  const node = keys.length > 0 ? document.getIn(keys, true) : document.contents;
  if (isCollection(node)) return;
  const map = document.createNode({});
  if (isNode(node)) map.commentBefore = [node.commentBefore, node.comment].filter(Boolean).join("\n") || undefined;
  if (keys.length > 0) document.setIn(keys, map);
  else document.contents = map;
}

function add(document: Document, { keys, value, append }: Addition): void {
  // What an alias stands for is used elsewhere too, so nothing is added to it.
  if (keys.some((_, depth) => isAlias(document.getIn(keys.slice(0, depth + 1), true)))) return;
  for (const depth of keys.keys()) openMap(document, keys.slice(0, depth));
  const present = document.getIn(keys, true);
  if (append && isSeq(present)) present.add(document.createNode(value));
  // A list may be written as one string with commas.
  else if (append && isScalar(present)) present.value = `${present.value}, ${value}`;
  else if (!append) document.setIn(keys, nodeOf(document, value));
}

/** The config's text with the additions. Its comments, order, indentation and line ends stay. */
export function withAdditions(text: string, additions: Addition[]): string {
  if (additions.length === 0) return text;
  const bom = text.startsWith("\ufeff") ? "\ufeff" : "";
  const document: Document = parseDocument(text.slice(bom.length).replace(/\r\n?/g, "\n"));
  if (!text.trim()) document.commentBefore = HEADING;
  for (const addition of additions) add(document, addition);
  if (isMap(document.contents) && !text.trim()) {
    for (const pair of document.contents.items.slice(1))
      pair.key = Object.assign(document.createNode(String(pair.key)), { spaceBefore: true });
  }
  const indent = /^( +)[^\s#-]/m.exec(text)?.[1]?.length ?? 2;
  const edited = document.toString({ indent, lineWidth: 0, flowCollectionPadding: /[[{] \S/.test(text) });
  return bom + (text.includes("\r\n") ? edited.replaceAll("\n", "\r\n") : edited);
}
