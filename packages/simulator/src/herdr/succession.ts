// What a new server process keeps of the old one's session.
import { setStatus } from "./agents.ts";
import { EventRing } from "./event-ring.ts";
import { newTerminalId } from "./ids.ts";
import { paneEnv } from "./layout.ts";
import type { Session } from "./session.ts";
import { Tokens } from "./tokens.ts";

/** Processes live on. Agents that are read from the screen are `unknown` until detected afresh. */
export function handOver(session: Session): void {
  forgetServer(session);
  const until = Date.now() + session.settings.timing.settleMs;
  for (const pane of session.panes) {
    if (pane.agent === undefined || pane.hooked) continue;
    const state = pane.grace?.state ?? pane.state;
    setStatus(session, pane, "unknown");
    pane.grace = { until, state };
  }
}

/** Every pane gets a new shell. A session reference stays, for Herdr to resume once a client attaches. */
export function startCold(session: Session): void {
  forgetServer(session);
  for (const pane of session.panes) {
    pane.env = paneEnv(session, pane.tab, pane.id);
    pane.terminal = session.settings.spawn(() => pane, pane.terminal.facts().cwd, pane.env);
    if (!pane.session || !pane.launch) pane.name = pane.launch = undefined;
    pane.agent = pane.session?.agent;
    pane.state = pane.agent ? "idle" : "unknown";
    pane.hooked = false;
    pane.terminalTitle = pane.grace = undefined;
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
    pane.completionSeq = undefined;
    pane.seen = true;
  }
}
