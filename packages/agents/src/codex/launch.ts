import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { namesIn } from "@shepherd/system/files";
import * as z from "zod";
import { askInstalled, flag, readAll } from "../shared/launch/command-line.ts";
import { lastRecord } from "../shared/launch/last-record.ts";
import type { ChildLaunch, ChildSettings, Launch } from "../shared/launch/launch.ts";
import { withoutHints } from "../shared/launch/screens.ts";
import { readHead, stringField } from "../shared/locate/log-ends.ts";

const FALLBACK_LEVELS = ["low", "medium", "high", "xhigh", "max", "ultra"];
const BYPASS = /^--(dangerously-bypass-approvals-and-sandbox|yolo)$/;
const WIDENS = /^(--(full-auto|approve-for-me)$|--(sandbox|add-dir)\b|-s)/;
const WIDENS_WITH_NEXT = /^(--sandbox|--add-dir|-s)$/;
const PERMISSION_PROFILE = /^[^#\n]*\bdefault_permissions\s*=\s*["']?([^\s"']+)/gm;

/** Only a key above the first table is the default. */
const DEFAULT_PROVIDER = /^(?:(?!\s*\[).*\n)*?\s*model_provider\s*=\s*["']([^"']+)/;
const HEAD_BYTES = 1 << 16;

const Catalog = z.object({
  models: z.array(
    z.object({ slug: z.string(), supported_reasoning_levels: z.array(z.object({ effort: z.string() })) }),
  ),
});

const TurnContext = z.object({
  type: z.literal("turn_context"),
  payload: z.object({ model: z.string(), effort: z.string().nullish() }),
});

/** A JSON string is a TOML one too, once the controls that JSON allows are escaped. */
function setting(key: string, value: string | null | undefined): string[] {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return value ? ["-c", `${key}=${JSON.stringify(value).replace(/\p{Cc}/gu, escaped)}`] : [];
}

/** The text of the machine's and the user's settings, weakest first. */
function userSettings({ account, args }: ChildSettings): string {
  const chosen = (file: string) => args.some((arg) => file === `${arg.replace(/^(--profile=|-p)/, "")}.config.toml`);
  const own = ["config.toml", ...namesIn(account).filter(chosen)].map((file) => join(account, file));
  return [readAll(["/etc/codex/config.toml", ...own]), ...args].join("\n");
}

function projectFiles(folder: string): string[] {
  return [join(folder, ".codex", "config.toml"), ...(dirname(folder) === folder ? [] : projectFiles(dirname(folder)))];
}

/** The profile's arguments, less those that would let it write, and then the sandbox. */
function readOnlyArgs(child: ChildLaunch): string[] {
  const kept = child.args
    .filter((arg, index, all) => !WIDENS.test(arg) && !WIDENS_WITH_NEXT.test(all[index - 1] ?? ""))
    .flatMap((arg) => (BYPASS.test(arg) ? ["-a", "never"] : [arg]));
  // `-s` would replace the user's permission profile, and with it the files that it keeps Codex from reading.
  const base = [...userSettings(child).matchAll(PERMISSION_PROFILE)].at(-1)?.[1];
  const narrowed = `permissions.shepherd={extends="${base}",filesystem={":workspace_roots"={"."="read"}}}`;
  const custom = base && !base.startsWith(":");
  return [
    ...kept,
    ...(custom ? [...setting("default_permissions", "shepherd"), "-c", narrowed] : ["-s", "read-only"]),
    // Only a person may let a command out of the sandbox.
    ...setting("approvals_reviewer", "user"),
  ];
}

export const launch: Launch = {
  thinkingLevels(env, model) {
    const output = askInstalled("codex", ["debug", "models", "--bundled"], env);
    const models = (output.startsWith("{") && Catalog.safeParse(JSON.parse(output)).data?.models) || [];
    const named = models.filter(({ slug }) => slug === model);
    const levels = (named.length > 0 ? named : models).flatMap((each) => each.supported_reasoning_levels);
    return levels.length > 0 ? [...new Set(levels.map(({ effort }) => effort))] : FALLBACK_LEVELS;
  },
  modelInUse({ log }, env) {
    const config = readAll([join(env.CODEX_HOME || join(env.HOME || homedir(), ".codex"), "config.toml")]);
    const provider = stringField(readHead(log, HEAD_BYTES).toString(), "model_provider") ?? "openai";
    // A child gets the default provider, which would not know the model of one that a flag chose.
    if (provider !== (DEFAULT_PROVIDER.exec(config)?.[1] ?? "openai")) return undefined;
    const turn = lastRecord(log, '"turn_context"', TurnContext)?.payload;
    return turn && { model: turn.model, thinking: turn.effort ?? undefined };
  },
  forks: true,
  // The instructions are typed into the pane's shell, and a terminal's line holds 1,024 bytes on macOS.
  maxInstructionBytes: 600,
  wouldReplaceInstructions: (child) =>
    (userSettings(child) + readAll(projectFiles(child.cwd))).includes("developer_instructions"),
  editor: {
    keepsTabs: true,
    // In some terminals the editor is a bare prompt sign. The same sign marks the chosen option of a numbered menu.
    edge: /^\s*›(?! +\d+\. )/,
    // The editor begins at the last prompt sign. A rule ends it, or in some terminals only a blank row.
    draft(screen) {
      const [, ...fromEachSign] = withoutHints(screen).split(/^(?=[›!])/m);
      const rest = fromEachSign.at(-1) ?? "";
      return (rest.split(/^─/m.test(rest) ? /^─/m : /\n\s*\n/)[0] ?? "").replace(/^›( Ask Codex to do anything)?/, "");
    },
  },
  interruptKeys: ["esc"],
  // The status line under the editor comes only after the start-up questions.
  loadingScreen: /^›.*\n[\s─]*\? for shortcuts *$/m,
  // The shared server would keep the log open in its own process, and give the child's commands another pane's variables.
  optionalArgs: () => ["--no-daemon"],
  command: (child) => ({
    args: [
      ...flag("resume", child.resume?.sessionId),
      ...flag("fork", child.fork?.sessionId),
      // Otherwise it asks which folder to use when that conversation began in another.
      ...(child.resume || child.fork ? ["-C", child.cwd] : []),
      ...flag("-m", child.model),
      ...setting("model_reasoning_effort", child.thinking),
      ...setting("developer_instructions", child.instructions?.text),
      ...(child.readOnly ? readOnlyArgs(child) : child.args),
    ],
  }),
  login: { folder: ".codex", files: ["auth.json", "config.toml"], variables: ["OPENAI_API_KEY"] },
  skillFolders: { user: ".codex", project: ".codex" },
  rank: { default: 2, coding: 2, review: 1, planning: 2, recon: 5, research: 3 },
};
