import { join } from "node:path";
import type { Homes } from "../descriptor.ts";

/** For an agent whose variable names its folder outright. */
export function homesAt(variable: string, defaultFolder: string, otherVariables?: string[]): Homes {
  const rootOf: Homes["rootOf"] = (env) => env[variable] || (env.HOME ? join(env.HOME, defaultFolder) : null);
  return { variable, defaultFolder, otherVariables, rootOf };
}

/** The part of a log's path that comes before `rest`, which matches where the agent puts logs within its folder. */
export function folderBefore(path: string, rest: RegExp): string | undefined {
  const match = rest.exec(path);
  return match ? path.slice(0, match.index) : undefined;
}
