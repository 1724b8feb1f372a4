import { rmSync } from "node:fs";
import { join } from "node:path";
import { isAlive } from "../install.ts";
import { type Member, Notice } from "../records/run.ts";
import { namesIn, readJsonIfSound, writeJson } from "./files.ts";
import { announce, groupFolder } from "./groups.ts";

type Reader = Pick<Member, "group" | "key">;

const mailbox = (home: string, reader: Reader) => join(groupFolder(home, reader.group), "notices", reader.key);

/** Posting an id again replaces the first. */
export function postNotice(home: string, reader: Reader, notice: Notice): void {
  writeJson(join(mailbox(home, reader), `${notice.id}.json`), notice);
  announce(groupFolder(home, reader.group));
}

function readIfDue(path: string): Notice | undefined {
  const notice = readJsonIfSound(path, Notice);
  if (!notice?.after) return notice;
  // The process may have replaced the notice just before it ended.
  return isAlive(notice.after) ? undefined : readJsonIfSound(path, Notice);
}

/** What `reader` has not acknowledged, oldest first. */
export function undelivered(home: string, reader: Reader): Notice[] {
  const folder = mailbox(home, reader);
  return namesIn(folder, ".json")
    .flatMap((name) => readIfDue(join(folder, name)) ?? [])
    .sort((a, b) => a.at.localeCompare(b.at));
}

export function acknowledge(home: string, reader: Reader, notices: Pick<Notice, "id">[]): void {
  for (const { id } of notices) rmSync(join(mailbox(home, reader), `${id}.json`), { force: true });
  if (notices.length > 0) announce(groupFolder(home, reader.group));
}
