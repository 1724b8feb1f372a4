import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { writeAtomic } from "@shepherd/system/files";
import { flag, hasFlag, readAll } from "../shared/launch/command-line.ts";
import type { ChildLaunch, Launch } from "../shared/launch/launch.ts";
import { boxedText } from "../shared/launch/screens.ts";

const SYSTEM = process.platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";
const PROMPT_AND_HINT = /^[>*](\s{2,}(Type\s+your\s+message|Press\s+'(Esc|i)'\s)[\s\S]*)?/;

const READ_ONLY_POLICY = `[[rule]]
toolName = ["write_file", "replace"]
decision = "deny"
priority = 999
`;

/**
 * Each policy flag replaces the setting of the same name, and `--policy` also replaces the user's folder of policies.
 * So the read-only policy goes in through whichever flag takes nothing from the user.
 */
function readOnlyArgs({ account, cwd, args, folder }: ChildLaunch): string[] {
  const policy = join(folder, "read-only.toml");
  writeAtomic(policy, READ_ONLY_POLICY);
  const own = join(account, ".gemini");
  const files = [own, join(cwd, ".gemini"), SYSTEM].map((folder) => join(folder, "settings.json"));
  const settings = readAll([...files, join(SYSTEM, "system-defaults.json")]);
  if (hasFlag(args, "--policy")) return ["--policy", policy];
  if (!settings.includes('"policyPaths"')) return ["--policy", join(own, "policies"), "--policy", policy];
  return settings.includes('"adminPolicyPaths"') ? [] : ["--admin-policy", policy];
}

/** Preloads `launch-child.ts`, which is needed on Linux alone. */
function preloadVariables({ env, launcher }: ChildLaunch): Record<string, string> {
  if (process.platform !== "linux") return {};
  const own = env.NODE_OPTIONS ?? process.env.NODE_OPTIONS ?? "";
  return { NODE_OPTIONS: `${own} --import=${pathToFileURL(launcher.childModule)}`.trim() };
}

export const launch: Launch = {
  maxInstructionBytes: 0,
  editor: { keepsTabs: true, draft: (screen) => boxedText(screen).replace(PROMPT_AND_HINT, "") },
  interruptKeys: ["esc"],
  // As it starts, Gemini CLI deletes each log of its folder that has no prompt yet, including a sibling's.
  startsOneAtATime: true,
  optionalArgs: ({ resume, sessionId }) => (resume ? [] : ["--session-id", sessionId]),
  command: (child) => ({
    args: [
      ...flag("--resume", child.resume?.sessionId),
      ...flag("-m", child.model),
      ...(child.readOnly ? readOnlyArgs(child) : []),
      ...child.args,
    ],
    env: preloadVariables(child),
  }),
  login: {
    folder: ".gemini",
    files: ["oauth_creds.json", "settings.json"],
    variables: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  },
  skillFolders: { user: ".gemini", project: ".gemini" },
  rank: { default: 4, coding: 5, review: 2, planning: 3, recon: 3, research: 1 },
};
