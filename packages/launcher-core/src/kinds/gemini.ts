import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PACKAGE_ROOT } from "../install.ts";
import { boxedText } from "../rules/screens.ts";
import { flag, hasFlag, type Kind, type Launch, textOf } from "./kind.ts";

const PRELOAD = pathToFileURL(join(PACKAGE_ROOT, "dist", "node-name.mjs")).href;
const READ_ONLY = join(PACKAGE_ROOT, "policies", "gemini-read-only.toml");
const SYSTEM = process.platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";
const PROMPT_AND_HINT = /^[>*](\s{2,}(Type\s+your\s+message|Press\s+'(Esc|i)'\s)[\s\S]*)?/;

/** Each policy flag replaces the setting of its name, and `--policy` the user's folder too, so we take one that is free. */
function policyArgs({ account, cwd, args }: Launch): string[] {
  const own = join(account, ".gemini");
  const files = [own, join(cwd, ".gemini"), SYSTEM].map((folder) => join(folder, "settings.json"));
  const settings = textOf([...files, join(SYSTEM, "system-defaults.json")]);
  if (hasFlag(args, "--policy")) return ["--policy", READ_ONLY];
  if (!settings.includes('"policyPaths"')) return ["--policy", join(own, "policies"), "--policy", READ_ONLY];
  return settings.includes('"adminPolicyPaths"') ? [] : ["--admin-policy", READ_ONLY];
}

export const gemini: Kind = {
  account: { variable: "GEMINI_CLI_HOME", usual: "" },
  thinkingLevels: () => [],
  forks: false,
  instructionBytes: 0,
  editor: { keepsTabs: true, draft: (screen) => boxedText(screen).replace(PROMPT_AND_HINT, "") },
  interruptKeys: ["esc"],
  // As it starts, it deletes each log of its folder that has no prompt yet.
  startsInTurn: true,
  newerArgs: ({ resume, sessionId }) => (resume ? [] : ["--session-id", sessionId]),
  command: (launch) => ({
    args: [
      ...flag("--resume", launch.resume?.sessionId),
      ...flag("-m", launch.model),
      ...(launch.readOnly ? policyArgs(launch) : []),
      ...launch.args,
    ],
    ...(process.platform === "linux" && {
      env: { NODE_OPTIONS: `${launch.env.NODE_OPTIONS ?? process.env.NODE_OPTIONS ?? ""} --import=${PRELOAD}`.trim() },
    }),
  }),
};
