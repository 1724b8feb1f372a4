import { line } from "@shepherd/base/terminal/layout";
import { paint, type Screen } from "@shepherd/base/terminal/screen";
import { plainText } from "@shepherd/base/text";
import { topicOf } from "@shepherd/base/topic";
import { truncate, wrap } from "@shepherd/base/width";
import type { Hit } from "@shepherd/protocol/records";
import { ago, folderName, nameOf, ROLE_TONES } from "./words.ts";

/** This leaves room for the ref in a narrow terminal. */
const FOLDER_CELLS = 20;

/** The snippet, wrapped, with its matches marked. A match may run over the end of a line. */
function snippetLines({ snippet, highlights }: Hit, screen: Screen): string[] {
  // Each blank becomes one space, so that the positions of the matches hold.
  const flat = snippet.replace(/\s/g, " ");
  let searched = 0;
  return wrap(flat, screen.wrapAt - 2).map((wrapped) => {
    const text = wrapped.trim();
    const start = flat.indexOf(text, searched);
    searched = start + text.length;
    let shown = "";
    let at = 0;
    for (const [from, to] of highlights) {
      if (to <= start + at || from >= searched) continue;
      const first = Math.max(at, from - start);
      shown += plainText(text.slice(at, first)) + paint(plainText(text.slice(first, to - start)), "highlight", screen);
      at = to - start;
    }
    return `  ${shown}${plainText(text.slice(at))}`.trimEnd();
  });
}

export function hitLines(hit: Hit, screen: Screen): string[] {
  const { agent, conversation, role, timestamp, ref } = hit;
  const kind = agent?.endedAt ? `${agent.agent}, ended` : (agent ?? conversation)?.agent;
  const who = [kind, conversation?.relation === "subagent" && "subagent"].filter(Boolean).join(" ");
  const name = agent ? nameOf(agent) : truncate(folderName(conversation?.cwd ?? null) ?? "", FOLDER_CELLS).text;
  const heading = line(
    [[name, "bold"], [who], [role, ROLE_TONES[role]], [ago(timestamp, screen), "dim"], [ref, "dim"]],
    screen,
  );
  const topic = conversation
    ? [`  ${line([[`in: ${topicOf(conversation)}`, "dim"]], screen, "", screen.width - 2)}`]
    : [];
  return [heading, ...topic, ...snippetLines(hit, screen)];
}
