import { nothing } from "./method-parts.ts";
import { request } from "./request.ts";

/**
 * Shows the person an agent's pane, in whichever tab and workspace it is. Only the person's own key may lead here, so
 * the import check lets nothing but the board import this.
 */
export async function focusAgent(socketPath: string, paneId: string): Promise<void> {
  await request(socketPath, "agent.focus", { target: paneId }, nothing);
}
