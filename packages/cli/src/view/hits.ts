import { line } from "@shepherd/base/terminal/layout";
import { paint, type Screen } from "@shepherd/base/terminal/screen";
import { plainText } from "@shepherd/base/text";
import { wrap } from "@shepherd/base/width";
import type { Hit } from "@shepherd/protocol/records";
import { ago, nameOf, ROLE_TONES } from "./words.ts";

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
  const { agent, role, timestamp, ref } = hit;
  const kind = agent.endedAt ? `${agent.agent}, ended` : agent.agent;
  const heading = line(
    [[nameOf(agent), "bold"], [kind], [role, ROLE_TONES[role]], [ago(timestamp, screen), "dim"], [ref, "dim"]],
    screen,
  );
  return [heading, ...snippetLines(hit, screen)];
}
