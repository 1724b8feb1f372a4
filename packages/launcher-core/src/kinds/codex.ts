import { dirname, join } from "node:path";
import * as z from "zod";
import { withoutHints } from "../rules/screens.ts";
import { namesIn } from "../store/files.ts";
import { askInstalled, flag, type Kind, type Launch, type Setup, textOf } from "./kind.ts";

const USUAL_LEVELS = ["low", "medium", "high", "xhigh", "max", "ultra"];
const BYPASS = /^--(dangerously-bypass-approvals-and-sandbox|yolo)$/;
const WIDENS = /^(--(full-auto|approve-for-me)$|--(sandbox|add-dir)\b|-s)/;
const WIDENS_WITH_NEXT = /^(--sandbox|--add-dir|-s)$/;
const PERMISSION_PROFILE = /^[^#\n]*\bdefault_permissions\s*=\s*["']?([^\s"']+)/gm;

const Catalog = z.object({
  models: z.array(
    z.object({ slug: z.string(), supported_reasoning_levels: z.array(z.object({ effort: z.string() })) }),
  ),
});

/** A JSON string is a TOML one too, once the controls that JSON allows are escaped. */
function setting(key: string, value: string | null | undefined): string[] {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return value ? ["-c", `${key}=${JSON.stringify(value).replace(/\p{Cc}/gu, escaped)}`] : [];
}

/** The text of the machine's and the user's settings, weakest first. */
function userSettings({ account, args }: Setup): string {
  const chosen = (file: string) => args.some((arg) => file === `${arg.replace(/^(--profile=|-p)/, "")}.config.toml`);
  const own = ["config.toml", ...namesIn(account).filter(chosen)].map((file) => join(account, file));
  return [textOf(["/etc/codex/config.toml", ...own]), ...args].join("\n");
}

function projectFiles(folder: string): string[] {
  return [join(folder, ".codex", "config.toml"), ...(dirname(folder) === folder ? [] : projectFiles(dirname(folder)))];
}

/** The profile's arguments, less those that would let it write, and then the sandbox. */
function readOnlyArgs(launch: Launch): string[] {
  const kept = launch.args
    .filter((arg, index, all) => !WIDENS.test(arg) && !WIDENS_WITH_NEXT.test(all[index - 1] ?? ""))
    .flatMap((arg) => (BYPASS.test(arg) ? ["-a", "never"] : [arg]));
  // `-s` would replace the user's permission profile, and with it the files that it keeps Codex from reading.
  const base = [...userSettings(launch).matchAll(PERMISSION_PROFILE)].at(-1)?.[1];
  const narrowed = `permissions.shepherd={extends="${base}",filesystem={":workspace_roots"={"."="read"}}}`;
  const custom = base && !base.startsWith(":");
  return [
    ...kept,
    ...(custom ? [...setting("default_permissions", "shepherd"), "-c", narrowed] : ["-s", "read-only"]),
    // Only a person may let a command out of the sandbox.
    ...setting("approvals_reviewer", "user"),
  ];
}

export const codex: Kind = {
  account: { variable: "CODEX_HOME", usual: ".codex" },
  thinkingLevels(env, model) {
    const output = askInstalled("codex", ["debug", "models", "--bundled"], env);
    const models = (output.startsWith("{") && Catalog.safeParse(JSON.parse(output)).data?.models) || [];
    const named = models.filter(({ slug }) => slug === model);
    const levels = (named.length > 0 ? named : models).flatMap((each) => each.supported_reasoning_levels);
    return levels.length > 0 ? [...new Set(levels.map(({ effort }) => effort))] : USUAL_LEVELS;
  },
  forks: true,
  // They are typed into the pane's shell, and a terminal's line holds 1,024 bytes on macOS.
  instructionBytes: 600,
  wouldReplaceInstructions: (setup) =>
    (userSettings(setup) + textOf(projectFiles(setup.cwd))).includes("developer_instructions"),
  editor: {
    keepsTabs: true,
    // The editor begins at the last prompt sign. A line closes it, or in some terminals only a blank row.
    draft(screen) {
      const [, ...fromEachSign] = withoutHints(screen).split(/^(?=[›!])/m);
      const rest = fromEachSign.at(-1) ?? "";
      return (rest.split(/^─/m.test(rest) ? /^─/m : /\n\s*\n/)[0] ?? "").replace(/^›( Ask Codex to do anything)?/, "");
    },
  },
  interruptKeys: ["esc"],
  // The shared server would hold the log, and give the child's commands another pane's variables.
  newerArgs: () => ["--no-daemon"],
  command: (launch) => ({
    args: [
      ...flag("resume", launch.resume?.sessionId),
      ...flag("fork", launch.fork?.sessionId),
      // Otherwise it asks which folder to use when that conversation began in another.
      ...(launch.resume || launch.fork ? ["-C", launch.cwd] : []),
      ...flag("-m", launch.model),
      ...setting("model_reasoning_effort", launch.thinking),
      ...setting("developer_instructions", launch.instructions?.text),
      ...(launch.readOnly ? readOnlyArgs(launch) : launch.args),
    ],
  }),
};
