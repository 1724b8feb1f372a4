// What a new server process keeps of the old one's session.
import { EventRing } from "./event-ring.ts";
import { newTerminalId } from "./ids.ts";
import { paneEnv } from "./layout.ts";
import type { Session } from "./session.ts";
import { Tokens } from "./tokens.ts";

/**
 * Processes live on, and are detected afresh: whatever it is doing, an agent reads `unknown` for a while,
 * and one with a session first reads `idle`.
 */
export function handOver(session: Session): void {
  forgetServer(session);
  const { detectMs, settleMs } = session.settings.timing;
  const from = Date.now() + detectMs;
  for (const pane of session.panes.filter(({ agent, dormant }) => agent && !dormant)) {
    pane.grace = { from, until: from + settleMs, state: pane.grace?.state ?? pane.state };
    pane.state = pane.session ? "idle" : "unknown";
  }
}

/** Every process is gone. A session reference stays. Herdr goes on to resume it; here the test does. */
export function startCold(session: Session): void {
  forgetServer(session);
  for (const pane of session.panes) {
    pane.env = paneEnv(session, pane.tab, pane.id);
    pane.terminal = session.settings.spawn(() => pane, pane.terminal.facts().cwd, pane.env);
    if (!pane.session || !pane.launch) pane.name = pane.launch = undefined;
    pane.agent = pane.session?.agent;
    pane.state = pane.agent ? "idle" : "unknown";
    pane.dormant = pane.agent !== undefined;
    pane.grace = undefined;
  }
}

function forgetServer(session: Session): void {
  session.events = new EventRing();
  session.view = undefined;
  session.stateChanges = 0;
  session.workspacesMade = Math.max(0, ...session.workspaces.map((workspace) => workspace.serial));
  for (const workspace of session.workspaces) workspace.tokens = new Tokens();
  for (const pane of session.panes) {
    pane.terminalId = newTerminalId();
    pane.aliases = [];
    pane.tokens = new Tokens();
    pane.presentation = {};
    pane.revision = pane.stateChangeSeq = 0;
    pane.completionSeq = pane.terminalTitle = undefined;
    pane.hooked = false;
    pane.seen = true;
  }
}
