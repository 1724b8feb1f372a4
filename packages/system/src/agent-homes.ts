/** The variables that move each agent's logs. They belong to one pane or account, not to the daemon. */
export const AGENT_HOME_VARIABLES = {
  claude: ["CLAUDE_CONFIG_DIR", "CLAUDE_CODE_PROJECT_DIR_NAME"],
  codex: ["CODEX_HOME"],
  gemini: ["GEMINI_CLI_HOME"],
  opencode: ["XDG_DATA_HOME", "XDG_STATE_HOME", "OPENCODE_DB"],
  pi: ["PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"],
} as const;

export const ALL_AGENT_HOME_VARIABLES: readonly string[] = Object.values(AGENT_HOME_VARIABLES).flat();
