import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import type { AgentDescriptor } from "../descriptor.ts";
import { folderBefore } from "../shared/homes.ts";
import { profileFolderOf } from "./profile.ts";

const PROFILE_LOG = /\/(?:\.omp\/profiles\/([^/]+)\/agent|omp\/profiles\/([^/]+))\/sessions\//;

function rootOf(env: Environment): string | null {
  const profile = profileFolderOf(env);
  if (env.PI_CODING_AGENT_DIR && !profile) return env.PI_CODING_AGENT_DIR;
  // It goes by this variable only once its data has been moved there.
  const moved = env.XDG_DATA_HOME && join(env.XDG_DATA_HOME, "omp", profile);
  if (moved && existsSync(moved)) return moved;
  return env.HOME ? join(env.HOME, env.PI_CONFIG_DIR || ".omp", profile, "agent") : null;
}

export const omp: AgentDescriptor = {
  kind: "omp",
  label: "Oh My Pi",
  forkOf: "pi",
  program: /(^|\/)omp$|\/@oh-my-pi\/pi-coding-agent\/(dist|src)\/cli\.[jt]s$/,
  homes: {
    variable: "PI_CODING_AGENT_DIR",
    defaultFolder: ".omp/agent",
    otherVariables: [
      "PI_CODING_AGENT_SESSION_DIR",
      "PI_CONFIG_DIR",
      "OMP_PROFILE",
      "PI_PROFILE",
      "XDG_DATA_HOME",
      "XDG_STATE_HOME",
    ],
    rootOf,
  },
  capabilities: { worksUnseen: true },
  integration: "without it Herdr never shows Oh My Pi as working",
  recognise: (record) => ((record.type === "title" && "pad" in record) || "titleSource" in record ? "lines" : null),
  resume({ path }) {
    const profile = PROFILE_LOG.exec(path)?.slice(1).find(Boolean);
    if (profile) return { command: ["omp", "--profile", profile, `--resume=${path}`] };
    // Under XDG's folders its settings stay where they were, so the log's folder is no account.
    return {
      command: ["omp", `--resume=${path}`],
      account: folderBefore(path, /(?<!\/omp)\/sessions\/-[^/]*\/[^/]+$/),
    };
  },
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
};
