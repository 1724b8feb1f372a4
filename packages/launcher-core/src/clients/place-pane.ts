import type { HerdrPane } from "@shepherd/herdr";
import type { HerdrController } from "@shepherd/herdr/controller";
import { unlessGone } from "./panes.ts";

const TAB_LABEL = "Agents";
// In a smaller pane agents leave out parts of their screens, from which Herdr reads their status.
const SMALLEST_PANE = { width: 44, height: 16 };

type Area = { width: number; height: number };

/** The direction in which there is room to split, allowing for cells being about twice as tall as they are wide. */
function splitOf({ width, height }: Area): "right" | "down" | undefined {
  const right = width >= 2 * SMALLEST_PANE.width;
  const down = height >= 2 * SMALLEST_PANE.height;
  if (right && (!down || width > 3 * height)) return "right";
  return down ? "down" : undefined;
}

/** A new shell in the workspace's `Agents` tab, or in another such tab once that one is full. It takes no focus. */
export async function placePane(
  herdr: HerdrController,
  workspaceId: string,
  spawn: { cwd: string; env: Record<string, string> },
): Promise<HerdrPane> {
  const { workspaces, tabs, panes } = await herdr.snapshot();
  // The parent may have closed its workspace since it asked.
  const workspace =
    workspaces.find(({ workspace_id }) => workspace_id === workspaceId) ??
    workspaces.find(({ label }) => label === TAB_LABEL);
  if (!workspace) {
    const made = await herdr.call("workspace.create", { label: TAB_LABEL, focus: false, ...spawn });
    await herdr.call("tab.rename", { tab_id: made.tab.tab_id, label: TAB_LABEL });
    return made.root_pane;
  }
  const where = { workspace_id: workspace.workspace_id };
  for (const tab of tabs.filter(
    ({ label, workspace_id }) => label === TAB_LABEL && workspace_id === where.workspace_id,
  )) {
    const member = panes.find((pane) => pane.tab_id === tab.tab_id);
    const layout = member && (await unlessGone(herdr.call("pane.layout", { pane_id: member.pane_id })));
    const bySize = layout?.panes.toSorted((a, b) => b.rect.width * b.rect.height - a.rect.width * a.rect.height);
    for (const { pane_id, rect } of bySize ?? []) {
      const direction = splitOf(rect);
      const split =
        direction && herdr.call("pane.split", { direction, target_pane_id: pane_id, focus: false, ...spawn });
      const pane = split && (await unlessGone(split));
      if (pane) return pane;
    }
  }
  return (await herdr.call("tab.create", { ...where, label: TAB_LABEL, focus: false, ...spawn })).root_pane;
}
