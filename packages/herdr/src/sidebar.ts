/** The tokens that the daemon publishes, by the table of Herdr's `[ui.sidebar]` whose rows can show them. */
export const SIDEBAR_TOKENS = {
  agents: ["shepherd_name", "shepherd_task", "shepherd_last", "shepherd_context", "shepherd_attention"],
  spaces: ["shepherd_sum"],
} as const;

const SPACES = `[ui.sidebar.spaces]
rows = [["state_icon", "workspace"], ["branch", "git_status"], ["$shepherd_sum"]]
`;

/** For Herdr's `config.toml`: two rows an agent, as many as its own layout takes. Herdr dims a token unless told not to. */
export const SIDEBAR_CONFIG = `[ui.sidebar.agents]
rows = [
  ["state_icon", "workspace", { token = "$shepherd_name", dim = false }],
  [{ token = "$shepherd_last", dim = false }],
]

${SPACES}`;

/** Herdr's default rows, followed by ours. */
export const LONG_SIDEBAR_CONFIG = `[ui.sidebar.agents]
rows = [
  ["state_icon", "workspace", "tab"],
  ["agent", "$shepherd_context"],
  ["$shepherd_task"],
  [{ token = "$shepherd_last", dim = false }],
]

${SPACES}`;
