// Which agents and accounts this machine has. It only looks for files by name, and reads none of them.
import { existsSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { isOnPath } from "@shepherd/launcher-core/install";
import { namesIn } from "@shepherd/launcher-core/store/files";
import { AgentKind } from "@shepherd/protocol/records";

export interface Account {
  kind: AgentKind;
  folder: string;
  /** The variable that selects it. The default account must never be named, so it has none. */
  variable: string | null;
  /** Whether there is any sign of a login or a key. A keychain leaves none. */
  setUp: boolean;
}

interface Layout {
  home: string;
  variable?: string;
  /** Files in an account's folder. */
  signs: string[];
  keys: string[];
}

const LAYOUTS: Record<AgentKind, Layout> = {
  claude: {
    home: ".claude",
    variable: "CLAUDE_CONFIG_DIR",
    signs: [".credentials.json", ".claude.json"],
    keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"],
  },
  codex: { home: ".codex", variable: "CODEX_HOME", signs: ["auth.json", "config.toml"], keys: ["OPENAI_API_KEY"] },
  gemini: { home: ".gemini", signs: ["oauth_creds.json", "settings.json"], keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"] },
  opencode: { home: ".local/share/opencode", signs: ["auth.json", "opencode.db"], keys: [] },
  pi: {
    home: ".pi/agent",
    variable: "PI_CODING_AGENT_DIR",
    signs: ["auth.json", "models.json"],
    keys: ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"],
  },
};

const COPIES = /[-_.](bak|backup|old|orig|copy|tmp)(?![a-z])/i;

function accountsOf(kind: AgentKind, env: Environment, userHome: string): Account[] {
  const { home, variable, signs, keys } = LAYOUTS[kind];
  const hasSign = (folder: string) => signs.some((sign) => existsSync(join(folder, sign)));
  const folder = join(userHome, home);
  // Claude Code keeps the default account's state beside its folder, not in it.
  const setUp = hasSign(folder) || (kind === "claude" && existsSync(`${folder}.json`)) || keys.some((key) => env[key]);
  const accounts: Account[] = [{ kind, folder, variable: null, setUp }];
  if (!variable) return accounts;

  const siblings = namesIn(userHome).filter(
    (name) => name.startsWith(home) && /^[-_.]/.test(name.slice(home.length)) && !COPIES.test(name),
  );
  const seen = new Set(existsSync(folder) ? [realpathSync(folder)] : []);
  for (const other of [...(env[variable] ? [env[variable]] : []), ...siblings].map((path) => resolve(userHome, path))) {
    if (!hasSign(other) || seen.has(realpathSync(other))) continue;
    seen.add(realpathSync(other));
    accounts.push({ kind, folder: other, variable, setUp: true });
  }
  return accounts;
}

export function survey(env: Environment, userHome: string): Account[] {
  return AgentKind.options.filter((kind) => isOnPath(kind, env)).flatMap((kind) => accountsOf(kind, env, userHome));
}

/** `claude` for the default account, and `claude-work` for `~/.claude-work`. */
export function profileNameOf({ kind, folder, variable }: Account): string {
  if (!variable) return kind;
  const words = basename(folder)
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word && word !== kind);
  return [kind, ...(words.length > 0 ? words : ["other"])].join("-");
}
