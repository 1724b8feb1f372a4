import { join } from "node:path";
import type { Homes } from "../descriptor.ts";

/** For an agent whose variable names its folder outright. */
export function homesAt(variable: string, defaultFolder: string, otherVariables?: string[]): Homes {
  const rootOf: Homes["rootOf"] = (env) => env[variable] || (env.HOME ? join(env.HOME, defaultFolder) : null);
  return { variable, defaultFolder, otherVariables, rootOf };
}
