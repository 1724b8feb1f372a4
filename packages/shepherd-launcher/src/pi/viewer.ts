import type { Theme } from "@mariozechner/pi-coding-agent";
import { type Component, matchesKey, type TUI, truncateToWidth, wrapTextWithAnsi } from "@mariozechner/pi-tui";
import { messageOf } from "@shepherd/base/errors";
import { clip, oneLine, plainText } from "@shepherd/base/text";
import { describeRun, type Run } from "@shepherd/launcher-core";
import type { Message } from "@shepherd/protocol";
import { runLine } from "./widget.ts";

const REFRESH_MS = 700;
/** The rows that the heading, the key hints and Pi's own footer take. */
const OTHER_ROWS = 10;

export interface RunView {
  run: Run;
  messages: Message[];
}

function paragraphsOf({ run, messages }: RunView, theme: Theme): string[] {
  const shown = messages.map(({ role, text, toolName, input, compact }) => {
    if (role === "user") return theme.fg("accent", `› ${plainText(text)}`);
    if (role === "assistant") return plainText(text);
    const line = role === "tool_result" ? `${toolName} ${input ?? ""} → ${text}` : text;
    return theme.fg(compact?.isError ? "error" : "muted", `  ${clip(oneLine(line), 160)}`);
  });
  // The answer is added only if there is no conversation that already shows it.
  return [...shown, theme.fg("muted", plainText(describeRun(run, shown.length > 0 ? "" : undefined)))];
}

/** One run's conversation, following its end unless scrolled. */
export function runViewer(
  first: RunView,
  load: () => Promise<RunView>,
  { tui, theme, close }: { tui: TUI; theme: Theme; close: () => void },
): Component & { dispose(): void } {
  let view = first;
  let loadError = "";
  let top: number | undefined;
  let lastTop = 0;
  let open = true;
  let wrapped: { view: RunView; width: number; lines: string[] } | undefined;
  const height = () => Math.max(3, tui.terminal.rows - OTHER_ROWS);

  async function refresh() {
    try {
      view = await load();
      loadError = "";
    } catch (error) {
      loadError = ` · ${oneLine(messageOf(error))}`;
    }
    if (!open) return;
    tui.requestRender();
    timer.refresh();
  }
  const timer = setTimeout(refresh, REFRESH_MS).unref();

  function linesAt(width: number): string[] {
    if (wrapped?.view !== view || wrapped.width !== width) {
      const text = paragraphsOf(view, theme).join("\n\n").replaceAll("\t", "  ");
      wrapped = { view, width, lines: wrapTextWithAnsi(text, Math.max(2, width - 2)) };
    }
    return wrapped.lines;
  }

  return {
    render(width) {
      const lines = linesAt(width);
      lastTop = Math.max(0, lines.length - height());
      const page = lines.slice(Math.min(top ?? lastTop, lastTop)).slice(0, height());
      const keys = theme.fg("dim", `↑↓ PgUp PgDn scroll · Esc close${loadError}`);
      const rule = theme.fg("border", "─".repeat(width));
      const rows = [runLine(view.run, theme), "", ...page, "", keys];
      return [rule, ...rows.map((row) => truncateToWidth(` ${row}`, width, "…")), rule];
    },
    handleInput(data) {
      if (matchesKey(data, "escape") || matchesKey(data, "ctrl+c") || matchesKey(data, "q")) return close();
      const steps = [
        ["up", -1],
        ["down", 1],
        ["pageUp", -height()],
        ["pageDown", height()],
      ] as const;
      const next = Math.max(0, (top ?? lastTop) + (steps.find(([key]) => matchesKey(data, key))?.[1] ?? 0));
      top = next >= lastTop ? undefined : next;
      tui.requestRender();
    },
    invalidate() {
      wrapped = undefined;
    },
    dispose() {
      open = false;
      clearTimeout(timer);
    },
  };
}
