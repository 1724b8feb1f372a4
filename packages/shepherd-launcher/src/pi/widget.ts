import type { ExtensionUIContext, Theme } from "@mariozechner/pi-coding-agent";
import { truncateToWidth } from "@mariozechner/pi-tui";
import { labelOf } from "@shepherd/agents/kinds";
import { formatAge } from "@shepherd/base/duration";
import { clip, oneLine } from "@shepherd/base/text";
import { durationOf, hasEnded, needsAttention, type Run } from "@shepherd/launcher-core";
import { agentLabel } from "@shepherd/shepherd-pi/label";
import { stateLine } from "@shepherd/shepherd-pi/wake/card";

const KEY = "shepherd-launcher";
const MOST_ROWS = 6;
// Narrow enough for one line of a split pane; Pi wraps what is longer.
const ROW_WIDTH = 78;

export function runLine(run: Run, theme: Theme): string {
  const kind = run.attempts.at(-1)?.kind;
  const head = stateLine({ label: kind ? agentLabel(run.name, labelOf(kind)) : run.name, state: run.state }, theme);
  const doing = run.attention?.text || (!hasEnded(run) && run.activity) || run.label || run.task || "";
  return `${head}  ${theme.fg("muted", `${formatAge(durationOf(run))}  ${oneLine(clip(doing, 400))}`)}`;
}

function rowsOf(children: Run[], theme: Theme): string[] {
  const active = children.filter((run) => !hasEnded(run));
  const shown = active.sort((a, b) => Number(needsAttention(b)) - Number(needsAttention(a))).slice(0, MOST_ROWS);
  const rows = shown.map((run) => truncateToWidth(runLine(run, theme), ROW_WIDTH, "…"));
  const more = active.length - shown.length;
  return more > 0 ? [...rows, theme.fg("muted", `and ${more} more · /agents`)] : rows;
}

/** Returns the function that shows the active children above the editor, those that need attention first. */
export function showChildren(ui: ExtensionUIContext): (children: Run[]) => void {
  let shown = "";
  return (children) => {
    const rows = rowsOf(children, ui.theme);
    if (rows.join("\n") !== shown) ui.setWidget(KEY, rows.length > 0 ? rows : undefined);
    shown = rows.join("\n");
  };
}
