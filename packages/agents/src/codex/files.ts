import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fieldsOf, isObject, parseObject } from "../shared/reduce/fields.ts";
import { inspect } from "../shared/tail/files.ts";
import type { Base } from "../shared/tail/line-format.ts";
import { firstLine } from "../shared/tail/tail.ts";
import { homeOf, plainName } from "./paths.ts";
import { SessionMeta } from "./records.ts";

const DATED_NAME = /^rollout-(\d{4})-(\d\d)-(\d\d)T/;
const ORDINAL = /"ordinal": ?(\d{1,16})/;

/** A log may be archived, brought back or compressed. A plain file wins over its compressed twin. */
export function placesOf(path: string): string[] {
  const home = homeOf(path);
  const name = plainName(path);
  const date = DATED_NAME.exec(name)?.slice(1);
  const folders = new Set([dirname(path)]);
  if (home !== undefined) folders.add(join(home, "archived_sessions"));
  if (home !== undefined && date) folders.add(join(home, "sessions", ...date));
  return ["", ".zst"].flatMap((suffix) => Array.from(folders, (folder) => join(folder, name + suffix)));
}

/** After going back or forking, a file holds only the new turns, and its header names the file with the earlier ones. */
export async function basesOf(path: string, header: string): Promise<Base[]> {
  const bases: Base[] = [];
  let records = Number.MAX_SAFE_INTEGER;
  for (let link = linkOf(header); link; ) {
    const found = await findRollout(path, link.thread_id);
    if (found && [path, ...bases.map((base) => base.path)].includes(found)) break;
    records = Math.min(records, link.end_ordinal_exclusive);
    bases.unshift({ path: found ?? null, bytes: link.end_byte_offset, records });
    const file = found === undefined ? undefined : inspect(found);
    link = file && linkOf((await firstLine(file)) ?? "");
  }
  return bases;
}

export function baseIncludes(base: Base, line: string, offset: number): boolean {
  const ordinal = ORDINAL.exec(line.slice(0, 100))?.[1];
  return ordinal === undefined ? offset < base.bytes || line.trim() === "" : Number(ordinal) < base.records;
}

function linkOf(header: string) {
  const payload = header.includes("history_base") ? parseObject(header)?.payload : undefined;
  return isObject(payload) ? fieldsOf(SessionMeta, payload).history_base : undefined;
}

/** The file whose name ends in this id. It usually lies beside the log that names it. */
async function findRollout(from: string, id: string): Promise<string | undefined> {
  const home = homeOf(from);
  const others = home === undefined ? [] : [join(home, "archived_sessions"), join(home, "sessions")];
  for (const folder of [dirname(from), ...others]) {
    const names = await readdir(folder, { recursive: folder === others[1] }).catch(() => []);
    const name = names.sort().find((candidate) => plainName(candidate).endsWith(`${id}.jsonl`));
    if (name) return join(folder, name);
  }
  return undefined;
}
