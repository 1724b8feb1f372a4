import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { namesIn, writeJson } from "@shepherd/system/files";
import { isAlive } from "@shepherd/system/processes";
import { type Member, Notice } from "../records/run.ts";
import { groupFolder, notifyGroup } from "./groups.ts";
import { readJsonOrSkip } from "./json.ts";

function readIfDue(path: string): Notice | undefined {
  const notice = readJsonOrSkip(path, Notice);
  if (!notice?.after) return notice;
  // The file is read again because the process may have replaced the notice just before it ended.
  return isAlive(notice.after) ? undefined : readJsonOrSkip(path, Notice);
}

/** The notices that one member of a group has not acknowledged, one file each. */
export class Mailbox {
  readonly #home: string;
  readonly #group: string;
  readonly #folder: string;

  constructor(home: string, { group, key }: Pick<Member, "group" | "key">) {
    this.#home = home;
    this.#group = group;
    this.#folder = join(groupFolder(home, group), "notices", key);
  }

  /** Replaces any notice with the same id. */
  post(notice: Notice): void {
    writeJson(join(this.#folder, `${notice.id}.json`), notice);
    notifyGroup(this.#home, this.#group);
  }

  /** Whether a notice with this id has been posted, even one that is not due yet. */
  has(id: string): boolean {
    return existsSync(join(this.#folder, `${id}.json`));
  }

  /** Oldest first. */
  unread(): Notice[] {
    return namesIn(this.#folder, ".json")
      .flatMap((name) => readIfDue(join(this.#folder, name)) ?? [])
      .sort((a, b) => a.at.localeCompare(b.at));
  }

  acknowledge(isRead: (notice: Notice) => boolean): void {
    const read = this.unread().filter(isRead);
    for (const { id } of read) rmSync(join(this.#folder, `${id}.json`), { force: true });
    if (read.length > 0) notifyGroup(this.#home, this.#group);
  }
}
