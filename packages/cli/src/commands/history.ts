import { pluralize } from "@shepherd/base/quantities";
import { plainText } from "@shepherd/base/text";
import { show } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { historyRequest } from "../history-flags.ts";
import { warn } from "../output.ts";
import { scopeOf } from "../scope.ts";
import { historyPage, resumeLine } from "../view/history.ts";
import { indexingNote } from "../view/words.ts";

export const historyHandlers: Handlers = {
  "history read": (flags, [id = ""]) => {
    const { limit, before, after, full, notices } = flags;
    const request = { id, limit, before, after, full, notices, ...historyRequest(flags) };
    return show("history/read", request, flags, (page, screen) => historyPage(page, flags, screen));
  },

  // The line alone goes to standard output, so that a shell can run it.
  "history resume": (flags, [id = ""]) =>
    show("history/resume", { id, ...historyRequest(flags) }, flags, (reply) => {
      for (const warning of reply.warnings) warn(plainText(warning));
      return [resumeLine(reply)];
    }),

  "history forget": (flags, [id = ""]) =>
    show("history/forget", { id, ...historyRequest(flags) }, flags, (reply, screen) => {
      const { forgotten, related, setAside, indexing } = reply;
      for (const path of setAside) warn(`A corrupt database that was set aside may still hold it. Delete ${path}*`);
      const others = related.length > 0 ? ` and ${pluralize(related.length, "related log")}` : "";
      return [`Forgot ${forgotten}${others}. The agent's own files are untouched.`, ...indexingNote(indexing, screen)];
    }),

  export: (flags, [target = ""]) => {
    const request = { scope: scopeOf(flags), target, full: flags.full, ...historyRequest(flags) };
    return show("export", request, flags, ({ markdown, indexing }) => {
      if (indexing) warn("History is still being indexed, so the export may lack something.");
      return [markdown.trimEnd()];
    });
  },
};
