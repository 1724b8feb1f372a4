import { attempt } from "@shepherd/base/attempt";
import { readHead } from "../shared/locate/log-ends.ts";

const TITLE_LINE = '{"type":"title"';

/** Pi and a fork of it obey the same variables, and so can share a folder. Only the fork's logs open with a title. */
export function opensWithTitle(path: string): boolean {
  return attempt(() => readHead(path, TITLE_LINE.length).toString()) === TITLE_LINE;
}
