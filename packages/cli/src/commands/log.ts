// The entry of dist/log.mjs.

import { logKey, readWholeLog } from "@shepherd/agents";
import { toMessage } from "@shepherd/archive/present/message";
import { safeText } from "@shepherd/base/excerpt";
import { pluralize } from "@shepherd/base/quantities";
import { line } from "@shepherd/base/terminal/layout";
import { STDOUT, screen } from "@shepherd/base/terminal/screen";
import type { Handlers } from "../command-table.ts";
import { warn, write } from "../output.ts";
import { conversation } from "../view/conversation.ts";

// A whole log can outgrow the longest string that Node allows, so it is written in pieces.
const PIECE_CHARS = 1 << 18;

export const handlers: Handlers = {
  log: async (flags, [path = ""]) => {
    const { location, entries, summary } = await readWholeLog(path, { sessionId: flags.sessionId });
    const { damaged = 0, malformed = 0, overlong = 0 } = summary.skipped;
    const lost = damaged + malformed + overlong;
    if (lost > 0) warn(`Skipped ${pluralize(lost, "record")} that could not be read; messages may be missing.`);
    const key = logKey(location);
    const all = entries.filter((entry) => flags.notices || entry.role !== "notice");
    const shown = flags.limit ? all.slice(-flags.limit) : all;

    const view = screen();
    const count = `${shown.length < all.length ? `last ${shown.length} of ` : ""}${pluralize(all.length, "message")}`;
    const [model, title] = [summary.model, summary.title].map((text) => text && safeText(text));
    const heading = line([[location.kind, "bold"], [count, "dim"], [model], [title]], view);
    let piece = flags.json ? '{"messages":[' : `${heading}\n`;
    for (const [index, entry] of shown.entries()) {
      const message = toMessage(entry, key, { full: flags.full });
      if (flags.json) piece += (index > 0 ? "," : "") + JSON.stringify(message);
      else piece += `${conversation([message], view).join("\n")}\n`;
      if (piece.length < PIECE_CHARS) continue;
      write(STDOUT, piece);
      piece = "";
    }
    write(STDOUT, flags.json ? `${piece}]}\n` : piece);
  },
};
