import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import * as z from "zod";
import { commandLineOf, readArguments, uuidOrNull } from "../shared/locate/arguments.ts";
import { type FileCache, jsonFile, type Parser } from "../shared/locate/file-cache.ts";
import {
  type AgentProcess,
  type Locator,
  type Session,
  type SessionFinder,
  sessionOf,
} from "../shared/locate/locator.ts";
import { lastActivity, readHead, readTail, stringField, timeOf } from "../shared/locate/log-ends.ts";
import { findUnreadableLog } from "../shared/locate/unreadable-log.ts";
import { firstSessionKeyOf, promptsIn, typedInputs, wasTyped } from "./locate-inputs.ts";

const LOG_SHAPE = { name: /\.jsonl?$/, fields: ["sessionId", "lastUpdated"] };
const CHAT = /^session-.*\.jsonl?$/;
/**
 * A Gemini that starts deletes the log of any other in its folder that has had no prompt yet. That one then creates
 * the file again without its first line, so that only the start of its id is left, in the file's name.
 */
const HEADERLESS = /^\{"(id|\$\w+)":/;
const SHORT_ID = /-([0-9a-f]{8})\.jsonl$/;
/** The `--volume` with which `gemini --sandbox` gives its container a root: a temporary folder, or the user's own. */
const CONTAINER_ROOT = /^(\/.+):\/home\/node\/\.gemini(?::\w+)?$/;

// The time of a message, or of the record of a resume. Any other `lastUpdated` may be that of a later process, which
// adds a summary to the session before its own.
const OWN_TIMES = /(?:"timestamp": ?|\{"\$set":\{"sessionId".*\n(?:\{"\$patch".*\n)?.*?"lastUpdated":)"(\d{4}-[^"]+)"/g;

const projectMap = jsonFile(z.object({ projects: z.record(z.string(), z.string()) }));
const projectRoot: Parser<string> = (path) => readFileSync(path, "utf8").trim();

const describeChat = ((path, stats) => {
  const head = readHead(path, 4096).toString();
  const hasHeader = !HEADERLESS.test(head);
  const sessionId = hasHeader ? stringField(head, "sessionId") : null;
  const key = hasHeader ? sessionId : SHORT_ID.exec(path)?.[1];
  if (!key) return null;
  const tail = readTail(path, stats);
  const createdAt = hasHeader ? timeOf(stringField(head, "startTime")) : null;
  const hasMessage = tail.includes('"timestamp"') || stats.size > tail.length * 3;
  const prompts = promptsIn(tail);
  const session = sessionOf(key, {
    log: { kind: "gemini", path, sessionId },
    exists: true,
    createdAt,
    activeAt: hasMessage ? lastActivity(tail, stats, OWN_TIMES) : (createdAt ?? 0),
    size: stats.size,
    origin: hasHeader && stringField(head, "kind") === "subagent" ? "subagent" : "unknown",
    isEmpty: prompts.length === 0 && !/"type": ?"gemini"/.test(tail) && stats.size < 64 << 10,
  });
  return { session, prompts, projectHash: stringField(head, "projectHash") };
}) satisfies Parser<unknown>;
type Chat = NonNullable<ReturnType<typeof describeChat>>;

/** A resume can leave an empty file with the same id, or a stale one in the older format. */
function bestOf(chats: Chat[]): Chat | undefined {
  const rank = ({ session }: Chat) => Number(!session.isEmpty) * 2 + Number(session.log?.path.endsWith("l"));
  return chats.sort((a, b) => rank(b) - rank(a) || b.session.activeAt - a.session.activeAt)[0];
}

function createFinder({ roots, folder, since }: AgentProcess, cache: FileCache): SessionFinder {
  const hash = createHash("sha256").update(`${folder}`).digest("hex");
  const classified = new WeakMap<Chat, { inputs: unknown; session: Session }>();
  const projects = new Map<string, string>();
  const files = new Map<string, { names: string[]; paths: string[] }>();

  const wholeIds = (project: string) => cache.shared(`gemini ids ${project}`, () => new Map<string, string>());

  function projectIn(root: string): string | undefined {
    if (!folder || projects.has(root)) return projects.get(root);
    const name =
      cache.read(`${root}/projects.json`, projectMap)?.projects[folder] ??
      cache
        .names(`${root}/tmp`)
        .find((slug) => cache.read(`${root}/tmp/${slug}/.project_root`, projectRoot) === folder);
    if (name) projects.set(root, `${root}/tmp/${name}`);
    return projects.get(root) ?? `${root}/tmp/${hash}`;
  }

  /** Adds what the project's list of typed inputs says: which process typed in the chat, or that none did. */
  function withInputs(chat: Chat, project: string): Session {
    const inputs = cache.read(`${project}/logs.json`, typedInputs);
    const known = classified.get(chat);
    if (known?.inputs === inputs) return known.session;
    const { prompts, projectHash } = chat;
    const session = { ...chat.session, folder: projectHash === hash ? folder : null };
    if (inputs && session.origin === "unknown") {
      session.firstSessionKey = firstSessionKeyOf(prompts, session.createdAt ?? 0, inputs);
      const isListInUse = inputs.some(({ at }) => at >= since);
      if (session.firstSessionKey || wasTyped(prompts, inputs)) session.origin = "interactive";
      else if (isListInUse && prompts.some(({ at }) => at >= Math.max(since, inputs[0]?.at ?? 0)))
        session.origin = "headless";
    }
    classified.set(chat, { inputs, session });
    return session;
  }

  function findIn(project: string, id: string): Session | undefined {
    const names = cache.names(`${project}/chats`);
    let known = files.get(`${project}/${id}`);
    if (known?.names !== names) {
      const own = names.filter((name) => name.includes(`-${id.slice(0, 8)}.json`) && CHAT.test(name));
      known = { names, paths: own.map((name) => `${project}/chats/${name}`) };
      files.set(`${project}/${id}`, known);
    }
    const chats = known.paths.flatMap((path) => cache.read(path, describeChat) ?? []);
    const chat = bestOf(chats.filter(({ session }) => id.startsWith(session.key)));
    // A pane that knew the whole id before the header was lost must go on finding the session under it.
    if (id.length > 8) wholeIds(project).set(id.slice(0, 8), id);
    if (!chat) return undefined;
    const session = withInputs(chat, project);
    const log = session.log && { ...session.log, sessionId: uuidOrNull(id) };
    return session.key === id ? session : { ...session, key: id, log };
  }

  return {
    find(id) {
      for (const root of roots) {
        const project = projectIn(root);
        const session = project && findIn(project, id);
        if (session) return session;
      }
      return sessionOf(id);
    },

    candidates(includeOld) {
      const project = projectIn(roots[0]);
      if (!project) return [];
      const chats = cache
        .changedSince(`${project}/chats`, since, includeOld)
        .flatMap((name) => (CHAT.test(name) && cache.read(`${project}/chats/${name}`, describeChat)) || []);
      return [...new Set(chats.map(({ session }) => wholeIds(project).get(session.key) ?? session.key))].flatMap(
        (id) => findIn(project, id) ?? [],
      );
    },

    unreadableLog() {
      const project = projectIn(roots[0]);
      return project ? findUnreadableLog(cache, [`${project}/chats`], since, LOG_SHAPE) : null;
    },
  };
}

export const locator: Locator = {
  parseArguments(args) {
    const line = readArguments(args, ["resume", "r", "session-id"]);
    return commandLineOf({
      session: uuidOrNull(line.value("session-id", "resume", "r")),
      resumes: line.has("resume", "r"),
      headless: line.has("prompt", "p"),
    });
  },
  createsLogAtStart: true,
  sandbox: {
    program: /(^|\/)(docker|podman)$/,
    rootOf: (argv) => argv.map((word) => CONTAINER_ROOT.exec(word)?.[1]).find(Boolean) ?? null,
  },
  advice: "Start Gemini with `--session-id $(uuidgen)`",
  createFinder,
};
