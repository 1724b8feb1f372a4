import { randomInt } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { mergeJsonFile, writeText } from "../files.ts";
import type { Kind } from "../kinds.ts";

export interface ProfileOptions {
  home: string;
  cwd: string;
  url: string;
  /** Ask before running a shell command. Pi never asks. */
  approvals: boolean;
}

interface Profile {
  /** Writes the agent's settings under `home` and returns its variables. Safe to repeat for another `cwd`. */
  configure(options: ProfileOptions): Record<string, string>;
  /** Arguments of every run. */
  args(options: ProfileOptions): string[];
  /** Arguments and standard input for one turn without a terminal. */
  headless(prompt: string): { args: string[]; input?: string };
}

const KEY = "dummy-key-for-the-scripted-model";

const claude: Profile = {
  configure({ home, cwd, url, approvals }) {
    mergeJsonFile(join(home, ".claude.json"), {
      hasCompletedOnboarding: true,
      theme: "dark",
      customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
      projects: { [cwd]: { hasTrustDialogAccepted: true } },
    });
    mergeJsonFile(join(home, ".claude", "settings.json"), {
      permissions: {
        defaultMode: "default",
        disableAutoMode: "disable",
        allow: approvals ? [] : ["Bash", "Read", "Edit", "Write"],
      },
    });
    return {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_MAX_RETRIES: "2",
    };
  },
  args: () => [],
  headless: (prompt) => ({ args: ["-p"], input: prompt }),
};

// gpt-5.5 is the one bundled model that calls the shell directly, and not from a script.
const codexConfig = ({ url, approvals }: ProfileOptions) => `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
approval_policy = "${approvals ? "on-request" : "never"}"
sandbox_mode = "${approvals ? "read-only" : "danger-full-access"}"
[notice.model_migrations]
"gpt-5.5" = "gpt-6-sol"
[analytics]
enabled = false
[features]
daemon_auto_start = false
daemon_updates = false
plugins = false
apps = false
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`;

const codex: Profile = {
  configure(options) {
    const path = join(options.home, ".codex", "config.toml");
    if (!existsSync(path)) writeText(path, codexConfig(options));
    const project = `[projects.${JSON.stringify(options.cwd)}]`;
    if (!readFileSync(path, "utf8").includes(project)) appendFileSync(path, `${project}\ntrust_level = "trusted"\n`);
    return { MOCK_KEY: KEY };
  },
  args: () => [],
  headless: (prompt) => ({ args: ["exec", "--skip-git-repo-check"], input: prompt }),
};

const gemini: Profile = {
  configure({ home, url }) {
    mergeJsonFile(join(home, ".gemini", "settings.json"), {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      model: { name: "gemini-2.5-pro" },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      tools: { useRipgrep: false },
      security: { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } },
    });
    return { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" };
  },
  args: ({ approvals }) => (approvals ? [] : ["--yolo"]),
  headless: (prompt) => ({ args: [`--prompt=${prompt}`] }),
};

const opencode: Profile = {
  configure({ home, url, approvals }) {
    // Version 2's shared server has one fixed port, which tests would contend for. It ends when its home is deleted.
    const service = join(home, ".config", "opencode", "service.json");
    if (!existsSync(service)) mergeJsonFile(service, { port: randomInt(10_000, 32_000) });
    return {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: "mock/scripted",
        small_model: "mock/small",
        enabled_providers: ["mock"],
        autoupdate: false,
        share: "disabled",
        permission: { bash: approvals ? "ask" : "allow" },
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { scripted: { reasoning: true, limit: { context: 200_000, output: 8000 } }, small: {} },
          },
        },
      }),
    };
  },
  args: () => [],
  headless: (prompt) => ({ args: ["run"], input: prompt }),
};

const pi: Profile = {
  configure({ home, url }) {
    const model = { id: "scripted", reasoning: true, input: ["text", "image"], contextWindow: 200_000 };
    mergeJsonFile(join(home, ".pi", "agent", "models.json"), {
      providers: { mock: { baseUrl: url, api: "anthropic-messages", apiKey: KEY, models: [model] } },
    });
    mergeJsonFile(join(home, ".pi", "agent", "settings.json"), {
      defaultProvider: "mock",
      defaultModel: "scripted",
      quietStartup: true,
      retry: { maxRetries: 2, baseDelayMs: 100 },
      compaction: { keepRecentTokens: 10 },
    });
    return { PI_OFFLINE: "1", PI_TELEMETRY: "0", PI_SKIP_VERSION_CHECK: "1" };
  },
  args: () => [],
  headless: (prompt) => ({ args: ["-p"], input: prompt }),
};

export const PROFILES: Record<Kind, Profile> = { claude, codex, gemini, opencode, pi };
