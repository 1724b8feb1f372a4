import type { Environment } from "@shepherd/protocol/environment";

/** Whether a person asked for this daemon, or a command needed one. */
export type StartKind = "explicit" | "on demand";

const BASICS = /^(HOME|USER|LOGNAME|PATH|LD_LIBRARY_PATH|TMPDIR|TZ|LANG|LC_\w+|XDG_CONFIG_HOME|SHEPHERD_\w+)$/;
const AGENT_HOMES = /^(CLAUDE_CONFIG_DIR|CODEX_HOME|GEMINI_CLI_HOME|PI_CODING_AGENT_\w*DIR|OPENCODE_DB|XDG_DATA_HOME)$/;

/** An allow-list: the daemon serves every pane and account, so it must not take on those of whoever started it. */
export function daemonEnvironment(env: Environment, home: string, kind: StartKind): Environment {
  const allowed = (name: string) => BASICS.test(name) || (kind === "explicit" && AGENT_HOMES.test(name));
  return { ...Object.fromEntries(Object.entries(env).filter(([name]) => allowed(name))), SHEPHERD_HOME: home };
}
