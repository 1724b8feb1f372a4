import { flag, type Kind } from "./kind.ts";

export const opencode: Kind = {
  account: { variable: "XDG_DATA_HOME", usual: ".local/share" },
  thinking: [],
  limitsTools: false,
  forks: true,
  instructionBytes: 0,
  keepsTabs: true,
  interruptKeys: ["esc", "esc"],
  beginsAlone: true,
  command: ({ resume, fork, model, readOnly }) => ({
    args: [...flag("--session", (resume ?? fork)?.sessionId), ...(fork ? ["--fork"] : []), ...flag("-m", model)],
    ...(readOnly && { env: { OPENCODE_PERMISSION: JSON.stringify({ edit: "deny" }) } }),
  }),
};
