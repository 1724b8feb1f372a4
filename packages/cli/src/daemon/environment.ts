import { ALL_AGENT_HOME_VARIABLES } from "@shepherd/protocol/agent-homes";
import type { Environment } from "@shepherd/protocol/environment";

/** Whether a person asked for this daemon, or a command needed one. */
export type StartKind = "explicit" | "on demand";

const BASICS = /^(HOME|USER|LOGNAME|PATH|LD_LIBRARY_PATH|TMPDIR|TZ|LANG|LC_\w+|XDG_CONFIG_HOME|SHEPHERD_\w+)$/;

/** An allow-list: the daemon serves every pane and account, so it must not take on those of whoever started it. */
export function daemonEnvironment(env: Environment, home: string, kind: StartKind): Environment {
  const allowed = (name: string) =>
    BASICS.test(name) || (kind === "explicit" && ALL_AGENT_HOME_VARIABLES.includes(name));
  return { ...Object.fromEntries(Object.entries(env).filter(([name]) => allowed(name))), SHEPHERD_HOME: home };
}
