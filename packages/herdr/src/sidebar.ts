/** The tokens that the daemon publishes, by the table of Herdr's `[ui.sidebar]` whose rows can show them. */
export const SIDEBAR_TOKENS = {
  agents: ["shepherd_task", "shepherd_last", "shepherd_context", "shepherd_attention"],
  spaces: ["shepherd_sum"],
} as const;

/** For Herdr's `config.toml`: its default rows, followed by ours. Herdr dims a token unless told not to. */
export const SIDEBAR_CONFIG = `[ui.sidebar.agents]
rows = [
  ["state_icon", "workspace", "tab"],
  ["agent", "$shepherd_context"],
  ["$shepherd_task"],
  [{ token = "$shepherd_last", dim = false }],
]

[ui.sidebar.spaces]
rows = [["state_icon", "workspace"], ["branch", "git_status"], ["$shepherd_sum"]]
`;
