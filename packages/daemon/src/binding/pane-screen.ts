import { previewLog } from "@shepherd/agents";
import type { FileCache, Locator, Session } from "@shepherd/agents/shared/locate/index";
import { couldBeIn } from "./eligibility.ts";
import { type CandidateLog, NO_SCREEN, type PaneEvidence, type ScreenEvidence } from "./evidence.ts";
import type { AgentInstance } from "./instance.ts";
import type { PaneFacts } from "./pane.ts";
import { hasLineOn, type LogText, logTextOf, matchScreen, type ScreenMatch, screenLinesOf } from "./screen-match.ts";
import { IDLE_BYTES } from "./write-sampler.ts";

/** The visible text of an agent's pane; null when Herdr does not answer. */
export type ReadScreen = (agentId: string) => Promise<string | null>;

/** Only the latest logs of a folder are read for comparison. */
const MAX_COMPARED = 16;
/** The screen and the log change a moment apart, so after a change the screen is read every round for this long. */
const CATCH_UP_MS = 3000;
/** How often a screen is read otherwise, while its process draws and while it does not. */
const REREAD_MS = { drawing: 1400, still: 10_000 };
/** Where writes are not counted, a screen is read again after this share of the time for which it has stood still. */
const BACK_OFF = 0.25;

const versionOf = ({ key, log, activeAt, size }: Session) => `${key} ${log?.path} ${activeAt} ${size}`;

/** A headless agent that a turn starts can print its answer on its parent's screen while that turn is still open. */
function isStartedBy(parent: Session, { createdAt }: Session): boolean {
  return parent.midTurn && createdAt !== null && createdAt > parent.activeAt;
}

/** The part of a screen that is about the session which is open now. */
function presentPart(screen: string, { keepsEarlierScreen, sessionChangeNotice }: Locator): string {
  if (!keepsEarlierScreen) return screen;
  const lines = screen.split("\n");
  return lines
    .slice(
      Math.max(
        lines.findLastIndex((line) => sessionChangeNotice?.test(line)),
        0,
      ),
    )
    .join("\n");
}

/** Reads one pane's screen, no more often than it can have changed, and compares it with logs. */
export class PaneScreen {
  readonly #read: () => Promise<string | null>;
  readonly #cache: FileCache;
  #last = { evidence: NO_SCREEN, screen: "", inputs: "", changedAt: 0, drawnAt: 0, readAt: 0, bytes: 0 };

  constructor(read: () => Promise<string | null>, cache: FileCache) {
    this.#read = read;
    this.#cache = cache;
  }

  /** The screen is not read at all while the pane has no other log to move to and cannot leave its own unnoticed. */
  async evidenceFor(
    pane: PaneEvidence,
    facts: PaneFacts,
    instance: AgentInstance,
    logs: CandidateLog[],
  ): Promise<ScreenEvidence> {
    if (pane.isSelfReported) return NO_SCREEN;
    const report = pane.report?.isFromSharedServer ? null : pane.report;
    const known = [pane.previous?.session, report?.session, pane.sessionFromArgv].flatMap((session) => session ?? []);
    const current = pane.hasLeftPrevious ? undefined : pane.previous?.session;
    const others = logs
      .filter((log) => log.session.key !== current?.key && couldBeIn(pane, log, current))
      .map(({ session }) => session)
      .sort((a, b) => b.activeAt - a.activeAt)
      .slice(0, MAX_COMPARED);
    const mayLeaveUnnoticed =
      instance.locator.sessionChangeNotice &&
      pane.knowsStart &&
      !current?.midTurn &&
      known.some(({ exists }) => exists);
    if (others.length === 0 && !mayLeaveUnnoticed) return NO_SCREEN;
    const sessions = [...new Map([...known, ...others].map((session) => [session.key, session])).values()];
    // An agent that was asked to resume a session shows its earlier messages as its own.
    const evidence = await this.#compare(sessions, facts, instance, pane.commandLine.resumes ? 0 : pane.memory.since);
    // The notice scrolls away, and the pane's new log may be somewhere that is never looked at.
    return facts.previous?.code === "session_changed" ? { ...evidence, showsSessionChange: true } : evidence;
  }

  /** The one of these sessions whose conversation the pane shows, if the screen decides that. */
  async pickShown(sessions: Session[], facts: PaneFacts, instance: AgentInstance): Promise<Session | undefined> {
    const { matches } = await this.#compare(sessions, facts, instance, 0);
    return sessions.find(({ key }) => matches.get(key) === "conversation");
  }

  async #compare(
    sessions: Session[],
    { status, isFocused }: PaneFacts,
    instance: AgentInstance,
    since: number,
  ): Promise<ScreenEvidence> {
    const { now } = this.#cache;
    const last = this.#last;
    const inputs = [status, since, ...sessions.map(versionOf)].join("\n");
    const changedAt = inputs === last.inputs ? last.changedAt : now;
    const bytes = instance.bytesWritten();
    const pause = this.#pauseMs(bytes, isFocused);
    if (Math.abs(now - changedAt) > CATCH_UP_MS && Math.abs(now - last.readAt) < pause) return last.evidence;

    const screen = await this.#read();
    if (screen === null) return inputs === last.inputs ? last.evidence : NO_SCREEN;
    const isSame = screen === last.screen && inputs === last.inputs;
    const evidence = isSame
      ? last.evidence
      : {
          matches: await this.#match(
            screenLinesOf(presentPart(screen, instance.locator)),
            sessions,
            since,
            status === "working",
          ),
          showsSessionChange: instance.locator.sessionChangeNotice?.test(screen) ?? false,
        };
    const drawnAt = isSame ? last.drawnAt : now;
    this.#last = { evidence, screen, inputs, changedAt, drawnAt, readAt: now, bytes: bytes ?? 0 };
    return evidence;
  }

  #pauseMs(bytes: number | null, isFocused: boolean): number {
    const { drawing, still } = REREAD_MS;
    const last = this.#last;
    if (bytes !== null) return bytes - last.bytes < IDLE_BYTES ? still : drawing;
    // The person can type only in the focused pane, so that one is never left for long.
    return isFocused ? drawing : Math.min(still, Math.max(drawing, (last.readAt - last.drawnAt) * BACK_OFF));
  }

  async #match(lines: string[], sessions: Session[], since: number, isWorking: boolean) {
    const matches = new Map<string, ScreenMatch>(sessions.map(({ key }) => [key, "unknown"]));
    if (lines.length === 0) return matches;
    const logs: { session: Session; text: LogText }[] = [];
    for (const session of sessions) {
      const text = await this.#textOf(session);
      if (text) logs.push({ session, text });
    }
    const visible = logs.filter(({ text }) => hasLineOn(lines, text));
    const compared = logs.filter(({ session }) => !visible.some((parent) => isStartedBy(parent.session, session)));
    const texts = compared.map(({ text }) => text);
    const results = matchScreen(lines, texts, { since, isWorking });
    for (const { session, text } of logs) matches.set(session.key, results.get(text) ?? "absent");
    return matches;
  }

  /** Panes share the text of a log, which is read again only when the log has changed. */
  #textOf(session: Session): Promise<LogText | null> {
    const { key, log, exists } = session;
    const kept = this.#cache.shared(`text ${key}`, () => ({
      version: "",
      text: Promise.resolve<LogText | null>(null),
    }));
    if (log && exists && kept.version !== versionOf(session)) {
      kept.version = versionOf(session);
      kept.text = previewLog(log).then(
        (preview) => preview && logTextOf(preview),
        () => null,
      );
    }
    return kept.text;
  }
}
