import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PACKAGE_ROOT } from "../processes.ts";
import { flag, type Kind } from "./kind.ts";

const PRELOAD = pathToFileURL(join(PACKAGE_ROOT, "dist", "node-name.mjs")).href;

export const gemini: Kind = {
  account: { variable: "GEMINI_CLI_HOME", usual: "" },
  thinking: [],
  limitsTools: false,
  forks: false,
  instructionBytes: 0,
  keepsTabs: true,
  interruptKeys: ["esc"],
  newerArgs: ({ resume, sessionId }) => (resume ? [] : ["--session-id", sessionId]),
  command: ({ resume, model, readOnly }) => ({
    args: [
      ...flag("--resume", resume?.sessionId),
      ...flag("-m", model),
      ...(readOnly ? ["--policy", join(PACKAGE_ROOT, "policies", "gemini-read-only.toml")] : []),
    ],
    ...(process.platform === "linux" && {
      env: { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --import=${PRELOAD}`.trim() },
    }),
  }),
};
