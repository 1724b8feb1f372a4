import { AGENTS } from "@shepherd/agents/kinds";
import { attempt } from "@shepherd/base/attempt";
import type { Completion } from "@shepherd/base/commands/flags";
import { splitArguments } from "@shepherd/base/commands/parse";
import { type Commands, commandOf, commandsIn, flagsOf, operandAt, operandsOf } from "@shepherd/base/commands/table";
import { clip, oneLine } from "@shepherd/base/text";
import { topicOf } from "@shepherd/base/topic";
import { call } from "@shepherd/client/client";
import { shepherdHome, socketPathOf } from "@shepherd/client/environment";
import { readHosts } from "@shepherd/client/hosts/host-file";
import { ALL } from "@shepherd/client/hosts/names";
import type { Agent } from "@shepherd/protocol/records";
import type { CallName, RequestOf, ResponseOf } from "@shepherd/protocol/routes";
import type { Scope } from "@shepherd/protocol/scope";
import { type Handlers, SHEPHERD } from "../command-table.ts";
import { answer, print } from "../output.ts";
import { scopeOf } from "../scope.ts";
import { FILES, SCRIPTS } from "./completion-scripts.ts";

type Candidate = [value: string, description: string];
type Given = Map<string, string | undefined>;

const TIMEOUT_MS = 2000;
const CONVERSATIONS = 50;
const TOPIC_CHARS = 60;

/** Completion must be quick and silent, so it starts no daemon and prints no error. */
function quietly<Name extends CallName>(name: Name, request: RequestOf<Name>): Promise<ResponseOf<Name> | undefined> {
  const options = { socketPath: socketPathOf(shepherdHome()), signal: AbortSignal.timeout(TIMEOUT_MS) };
  return call(name, request, options).catch(() => undefined);
}

async function liveAgents(scope: Scope): Promise<Agent[]> {
  return (await quietly("agent/list", { scope }))?.agents ?? [];
}

async function conversations(): Promise<Candidate[]> {
  const reply = await quietly("history/list", { limit: CONVERSATIONS, storedOnly: true });
  return reply?.conversations.map((row) => [row.id, `${row.agent}: ${clip(oneLine(topicOf(row)), TOPIC_CHARS)}`]) ?? [];
}

async function targets(given: Given): Promise<Candidate[]> {
  const [session, workspace, caller] = [given.get("--session"), given.get("--workspace"), scopeOf({}).caller];
  const all = given.has("--all") || !(session || workspace || caller);
  const agents = await liveAgents({ all, session, workspace, caller });
  return agents.map(({ name, paneId, agent, state }) => [name ?? paneId, `${agent}, ${state}`]);
}

function nextWords(typed: string[]): Candidate[] {
  const commands: Commands = SHEPHERD.commands;
  return commandsIn(SHEPHERD, typed.join(" ")).map((name) => {
    const [word = "", ...rest] = name.split(" ").slice(typed.length);
    const group = commandsIn(SHEPHERD, word).map((member) => member.slice(word.length + 1));
    return [word, rest.length > 0 ? group.join(", ") : (commands[name]?.summary ?? "")];
  });
}

async function values(completion: Completion | undefined, given: Given, operands: string[]): Promise<Candidate[]> {
  if (typeof completion === "object") return completion.map((choice) => [choice, ""]);
  switch (completion) {
    case "agents":
      return targets(given);
    case "conversations":
      return conversations();
    case "agents and conversations":
      return (await Promise.all([targets(given), conversations()])).flat();
    case "hosts":
    case "machines": {
      const hosts = attempt(() => readHosts(shepherdHome()).hosts) ?? [];
      const named = hosts.map(({ name, destination }): Candidate => [name, destination]);
      return completion === "hosts" ? named : [...named, [ALL, "every machine"]];
    }
    case "kinds":
      return AGENTS.map(({ kind, label }) => [kind, label]);
    case "commands":
      return nextWords(operands);
    case "files":
      return [[FILES, ""]];
    case "sessions":
      return (await liveAgents({ all: true })).map((agent) => [agent.herdrSessionName, "session"]);
    case "workspaces": {
      const session = given.get("--session");
      return (await liveAgents({ all: !session, session })).map((agent) => [agent.workspaceId, "workspace"]);
    }
    default:
      return [];
  }
}

async function candidates(before: string[], word: string): Promise<Candidate[]> {
  const { words, given } = splitArguments(SHEPHERD, before);
  const name = commandOf(SHEPHERD, words);
  if (!name) return nextWords(words);
  const flags = flagsOf(SHEPHERD, name);
  const [prefix, attached] = /^--([\w-]+)=/.exec(word) ?? [""];
  const open = flags[attached ?? /^--(.+)/.exec(before.at(-1) ?? "")?.[1] ?? ""];
  if (open?.value) return (await values(open.complete, given, [])).map(([value, about]) => [prefix + value, about]);
  const operands = words.slice(name.split(" ").length);
  const operand = operandAt(operandsOf(SHEPHERD, name), operands.length);
  if (operand && !word.startsWith("-")) {
    return (await values(operand.complete, given, operands)).filter(([value]) => !operands.includes(value));
  }
  const unused = Object.entries(flags).filter(([flag]) => !given.has(`--${flag}`));
  return unused.map(([flag, { help }]) => [`--${flag}`, help]);
}

export const completionHandlers: Handlers = {
  completion: (flags, [shell = ""]) => answer(flags, { script: SCRIPTS[shell] }, () => SCRIPTS[shell] ?? ""),

  __complete: async (_flags, words) => {
    const word = words.at(-1) ?? "";
    for (const [value, description] of new Map(await candidates(words.slice(0, -1), word))) {
      if (value === FILES) print(FILES);
      else if (value.startsWith(word) && value === oneLine(value)) print(`${value}\t${oneLine(description)}`);
    }
  },
};
