// For agents that keep each session in a folder of its own, and name the sessions that a process has open.
import { readdirSync } from "node:fs";
import type { FileCache, Parser } from "./file-cache.ts";
import { statOrNull } from "./folder-watch.ts";
import { type PickShown, type SelfReport, type Session, sessionOf } from "./locator.ts";

export type NamedSession = Session & { title: string | null };

const creationTimes: Parser<[name: string, at: number][]> = (path) =>
  readdirSync(path).map((name) => [name, statOrNull(`${path}/${name}`)?.birthtimeMs ?? 0]);

/** The names in a folder that were created since then. The folder is listed again only when it has changed. */
export function createdSince(cache: FileCache, folder: string, since: number): string[] {
  return (cache.read(folder, creationTimes) ?? []).flatMap(([name, at]) => (at >= since ? name : []));
}

/** A session as far as its log's size and times tell, with what else is `known`. */
export function sessionAt(cache: FileCache, kind: string, id: string, path: string, known: Partial<Session>): Session {
  const file = cache.stat(path);
  return sessionOf(id, {
    log: { kind, path, sessionId: id },
    exists: file !== null,
    activeAt: Math.floor(file?.mtimeMs ?? 0),
    size: file?.size ?? 0,
    ...known,
  });
}

/**
 * The one of a process's open sessions that its pane shows. `isInTitle` says whether the pane's title is a session's.
 * Where that leaves a doubt the screen decides, and otherwise the pane has no history.
 */
export async function reportShown(
  open: NamedSession[],
  evidence: Pick<SelfReport, "code" | "reason">,
  isInTitle: (session: NamedSession) => boolean,
  pickShown: PickShown,
): Promise<SelfReport | null> {
  if (open.length < 2) return open[0] ? { session: open[0], ...evidence } : null;
  const titled = open.filter(isInTitle);
  if (titled[0] && titled.length === 1) {
    return {
      session: titled[0],
      code: "pane_title",
      reason: "the pane's title is that of one session that the agent has open",
    };
  }
  const session = await pickShown(titled.length > 0 ? titled : open);
  if (session)
    return { session, code: evidence.code, reason: "the agent has this session open, and the pane shows it" };
  return {
    session: null,
    code: "session_changed",
    reason: "the agent has several sessions open, and nothing tells which one is shown",
  };
}

/** Whether a title, which may have been cut short and end in dots, stands for this name. */
export function isTitleOf(shown: string, name: string | null): boolean {
  const [, start] = /^(.+?) ?(?:…|\.\.\.)$/.exec(shown) ?? [];
  return name !== null && (name === shown || (start !== undefined && name.startsWith(start)));
}
