import { dirname, join } from "node:path";
import { inspect } from "../tail/files.ts";
import type { FoundLog, Survey } from "./discovery.ts";

/** Logs whose titles are each in a file of their own, at `titleFile` from the log's folder. */
export async function withTitleFiles(survey: Survey, kind: string, paths: string[], titleFile: string) {
  const logs: FoundLog[] = [];
  for (const path of paths) {
    const file = join(dirname(path), titleFile);
    const titleStamp = await survey.read([file], () => inspect(file)?.stamp);
    logs.push({ location: { kind, path, sessionId: null }, titleStamp });
  }
  return logs;
}
