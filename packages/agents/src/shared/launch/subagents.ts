// Turns the front matter of a subagent's file into a role's settings. Pi has no subagents of its own, so its keys are
// those of its common extensions. The role may end up with fewer rights than the file gives, and never with more.
import { clip, oneLine } from "@shepherd/base/text";
import * as z from "zod";
import type { Tools } from "./launch.ts";

/** Descriptions are seldom valid YAML: they hold colons, and examples with lines such as `user: …`. */
const DESCRIPTION = /^description:(.*(?:\n(?!(?!user:|assistant:)["']?[a-z][\w-]*["']? *:).*)*)/m;
/** Nor is this, which means the same as leaving the key out. */
const ALL_TOOLS = /^tools:[ \t]*(\*|["']\*["']|all|inherit)[ \t]*$/m;
/** YAML would read these as absent, but they mean that there are to be none. */
const EMPTY_LIST = /^(tools|extensions):[ \t]*$(?!\n(\s*(#.*)?\n)*(\s*-|[ \t]))/gm;

/** These change nothing about what an agent may do. */
const HARMLESS =
  /^(name|display_name|colou?r|emoji|category|tags|version|author|(run_in_)?background|async|prompt_mode|systemPromptMode|inherit\w+)$/;

const name = z
  .string()
  .trim()
  .regex(/^[^-\p{Cc}]\P{Cc}*$/u, "must be a name");
/** A list, or its items in one string. */
const listOf = (item: RegExp) =>
  z.preprocess((value) => (typeof value === "string" ? (value.match(item) ?? []) : value), z.array(name));
/** A comma inside a rule such as `Agent(a, b)` ends no item. */
const list = listOf(/(?:\([^)]*\)|[^,\s])+/g);
const models = listOf(/[^,\s][^,]*/g);
const count = z.coerce.number().int().min(0);
const level = z.union([
  z.string().regex(/^[a-z]+$/, "must be a level such as low"),
  z.literal(false).transform(() => "off"),
]);
/** For keys that confine an agent in ways that the launcher cannot. */
const refused = z.never(
  "the launcher cannot enforce this. To run it without, write it as a role of the launcher's own.",
);

const KEYS = {
  tools: list,
  "allowed-tools": list,
  allowedTools: list,
  disallowedTools: list,
  disallowed_tools: list,
  "disallowed-tools": list,
  denyTools: list,
  "deny-tools": list,
  excludeTools: list,
  extensions: z.union([z.boolean(), list]),
  isolated: z.boolean(),
  permissionMode: z.string(),
  readonly: z.boolean(),
  readOnly: z.boolean(),
  isolation: z.enum(["worktree", "off"]),
  model: models,
  fallbackModels: models,
  thinking: level,
  effort: level,
  skills: z.union([z.boolean(), list]),
  skill: list,
  maxTurns: count,
  max_turns: count,
  timeoutMs: count,
  inherit_context: z.boolean(),
  defaultContext: z.string(),
  hooks: refused,
  permission: refused,
  permissions: refused,
  sandbox: refused,
  launcher: refused,
  machine: refused,
  runner: refused,
  toolBudget: refused,
  enabled: z.literal(true, "this subagent is turned off"),
  disabled: z.literal(false, "this subagent is turned off"),
};
const DENYING_KEYS = [
  "disallowedTools",
  "disallowed_tools",
  "disallowed-tools",
  "denyTools",
  "deny-tools",
  "excludeTools",
] as const;
const FrontMatter = z.looseObject(KEYS).partial();
type FrontMatter = z.infer<typeof FrontMatter>;

/** The tools that it gets, and those of its list that the agent can be given only together with others, or not at all. */
function toolsOf(file: FrontMatter, { builtIn = [], otherNames }: Partial<Tools> = {}) {
  const limitsExtensions = file.isolated || (file.extensions ?? true) !== true;
  const listed = file.tools ?? file["allowed-tools"] ?? file.allowedTools ?? (limitsExtensions ? builtIn : undefined);
  const isBuiltIn = (name: string) => builtIn.some((known) => known.toLowerCase() === name.toLowerCase());
  const isOther = (name: string) => !limitsExtensions && /^(?!mcp__)\w+$/.test(name) && otherNames?.test(name);
  const named = listed?.filter((name) => name !== "none");
  const tools = named?.filter((name) => isBuiltIn(name) || isOther(name));
  return { tools, leftOut: named?.filter((name) => !tools?.includes(name)) ?? [] };
}

type ParseYaml = <Value>(text: string, schema: z.ZodType<Value>) => Value;

/** `unused` names what the file asks for that a run goes without. */
export function readSubagent(yaml: string, kindTools: Tools | undefined, parseYaml: ParseYaml) {
  // Line breaks are kept, so that an error names the right line.
  const plain = yaml
    .replace(DESCRIPTION, (text) => text.replace(/.+/g, ""))
    .replace(ALL_TOOLS, "")
    .replace(EMPTY_LIST, "$1: []")
    .replace(/^version:.*/m, "");
  const file = parseYaml(plain, FrontMatter);
  const { tools, leftOut } = toolsOf(file, kindTools);
  const denied = DENYING_KEYS.flatMap((key) => file[key] ?? []);
  const model = file.model?.join();
  const turns = file.maxTurns || file.max_turns;
  const description = DESCRIPTION.exec(yaml)?.[1]?.replace(/^\s*([|>][-+]?|["'])|["']\s*$/g, "") ?? "";
  const settings = {
    description: clip(oneLine(description.replaceAll("\\n", " ")), 200),
    model: model && model !== "inherit" ? [model, ...(file.fallbackModels ?? [])].join() : undefined,
    thinking: file.thinking ?? file.effort,
    tools,
    // Many files still name this tool, which has become part of Edit.
    denyTools: denied.map((tool) => (tool === "MultiEdit" ? "Edit" : tool)),
    readOnly: file.readonly || file.readOnly || file.permissionMode === "plan",
    skills: Array.isArray(file.skills) ? file.skills : file.skill,
    budget: turns ? { turns } : undefined,
    timeout: file.timeoutMs || undefined,
    fork: file.inherit_context || file.defaultContext === "fork",
    // Each program has its own way to say which agents a subagent may start, and by default it may start none.
    spawn: false,
  };
  const unused = [
    ...Object.keys(file).filter((key) => !(key in KEYS) && !HARMLESS.test(key)),
    ...(file.permissionMode && file.permissionMode !== "plan" ? ["permissionMode"] : []),
    ...((file.extensions ?? true) !== true || file.isolated ? ["its choice of extensions to load"] : []),
    ...leftOut.map((tool) => `the tool ${tool}`),
  ];
  return { settings, unused, needsWorktree: file.isolation === "worktree" };
}
