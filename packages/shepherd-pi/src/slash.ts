import type { ExtensionCommandContext } from "@mariozechner/pi-coding-agent";
import { messageOf } from "../../base/src/errors.ts";
import { plainText } from "../../base/src/text.ts";

/** A slash command's handler that shows what `work` returns or throws. */
export function commandHandler(work: (args: string, ctx: ExtensionCommandContext) => unknown) {
  return async (args: string, ctx: ExtensionCommandContext) => {
    // `ui` is read first, because `ctx` throws once the session has been replaced.
    const { ui } = ctx;
    try {
      const answer = await work(args.trim(), ctx);
      if (typeof answer === "string") ui.notify(plainText(answer), "info");
    } catch (error) {
      ui.notify(plainText(messageOf(error)), "error");
    }
  };
}

/** Completes a command's first word. A complete word gets no list, because an open list would swallow the Enter. */
export function completions(words: Iterable<string>, typed: string) {
  const all = [...words];
  if (all.includes(typed)) return null;
  return all.filter((word) => word.startsWith(typed)).map((value) => ({ value, label: value }));
}
