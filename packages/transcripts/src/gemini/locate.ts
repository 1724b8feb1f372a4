import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { launchOf, readArguments, uuidOrNull } from "../locate/arguments.ts";
import { parseAs } from "../locate/attempt.ts";
import { type Disk, jsonFile, type Parser } from "../locate/disk.ts";
import { type Locator, type Session, type Subject, sessionOf, type Trail } from "../locate/locator.ts";
import { lastActivity, readHead, readTail, stringField, timeOf } from "../locate/log-ends.ts";

const CHAT = /^session-.*\.jsonl?$/;
const COMMAND_MS = 3000;
// A message, or the mark of a resume. Other `lastUpdated` times may be a later process's, adding a summary.
const OWN_TIMES = /(?:"timestamp": ?|\{"\$set":\{"sessionId".*\n(?:\{"\$patch".*\n)?.*?"lastUpdated":)"(\d{4}-[^"]+)"/g;

const projectMap = jsonFile(z.object({ projects: z.record(z.string(), z.string()) }));
const projectRoot: Parser<string> = (path) => readFileSync(path, "utf8").trim();
const Inputs = z.array(z.object({ sessionId: z.string(), message: z.string(), timestamp: z.string() }));

/** What was typed at a terminal in this project. A headless run adds nothing to it. */
const typedInputs = (path: string) => {
  const inputs = parseAs(Inputs, readFileSync(path, "utf8")) ?? [];
  return {
    sessions: new Set(inputs.map(({ sessionId }) => sessionId)),
    clears: inputs
      .filter(({ message }) => /^\/(clear|new)\b/.test(message))
      .map(({ sessionId, timestamp }) => ({ sessionId, at: timeOf(timestamp) ?? 0 })),
    latestAt: timeOf(inputs.at(-1)?.timestamp) ?? 0,
  };
};

const describeChat = ((path, stats) => {
  const head = readHead(path, 4096).toString();
  const sessionId = stringField(head, "sessionId");
  if (!sessionId) return null;
  const tail = readTail(path, stats);
  const createdAt = timeOf(stringField(head, "startTime"));
  const hasMessage = tail.includes('"timestamp"') || stats.size > tail.length * 3;
  const session = sessionOf(sessionId, {
    log: { kind: "gemini", path, sessionId },
    exists: true,
    createdAt,
    activeAt: hasMessage ? lastActivity(tail, stats, OWN_TIMES) : (createdAt ?? 0),
    size: stats.size,
    origin: stringField(head, "kind") === "subagent" ? "subagent" : "unknown",
  });
  const isUsed = /"type": ?"gemini"/.test(tail) || (tail.match(/"type": ?"user"/g)?.length ?? 0) > 1;
  return { session, isUsed, projectHash: stringField(head, "projectHash") };
}) satisfies Parser<unknown>;
type Chat = NonNullable<ReturnType<typeof describeChat>>;

/** A resume can leave an empty file with the same id, or a stale one in the older format. */
function bestOf(chats: Chat[]): Chat | undefined {
  const rank = ({ isUsed, session }: Chat) => Number(isUsed) * 2 + Number(session.log?.path.endsWith("l"));
  return chats.sort((a, b) => rank(b) - rank(a) || b.session.activeAt - a.session.activeAt)[0];
}

function follow({ roots, folder, since }: Subject, disk: Disk): Trail {
  const hash = createHash("sha256").update(`${folder}`).digest("hex");
  const projects = new Map<string, string>();
  const files = new Map<string, { names: string[]; paths: string[] }>();

  function projectIn(root: string): string | undefined {
    if (!folder || projects.has(root)) return projects.get(root);
    const name =
      disk.read(`${root}/projects.json`, projectMap)?.projects[folder] ??
      disk.names(`${root}/tmp`).find((slug) => disk.read(`${root}/tmp/${slug}/.project_root`, projectRoot) === folder);
    if (name) projects.set(root, `${root}/tmp/${name}`);
    return projects.get(root) ?? `${root}/tmp/${hash}`;
  }

  function withInputs({ session, isUsed, projectHash }: Chat, project: string): Session {
    const typed = disk.read(`${project}/logs.json`, typedInputs);
    const createdAt = session.createdAt ?? 0;
    const clears = typed?.clears.filter(({ at }) => at <= createdAt && createdAt - at < COMMAND_MS) ?? [];
    const follows = clears.findLast(({ sessionId }) => sessionId !== session.key)?.sessionId ?? null;
    let { origin } = session;
    if (origin === "unknown" && typed?.sessions.has(session.key)) origin = "interactive";
    if (origin === "unknown" && isUsed && typed && typed.latestAt >= since) origin = "headless";
    return { ...session, origin, follows, folder: projectHash === hash ? folder : null };
  }

  function findIn(project: string, id: string): Session | undefined {
    const names = disk.names(`${project}/chats`);
    let known = files.get(`${project}/${id}`);
    if (known?.names !== names) {
      const own = names.filter((name) => name.includes(`-${id.slice(0, 8)}.json`) && CHAT.test(name));
      known = { names, paths: own.map((name) => `${project}/chats/${name}`) };
      files.set(`${project}/${id}`, known);
    }
    const chats = known.paths.flatMap((path) => disk.read(path, describeChat) ?? []);
    const chat = bestOf(chats.filter(({ session }) => session.key === id));
    return chat && withInputs(chat, project);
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

    candidates(thorough) {
      const project = projectIn(roots[0]);
      if (!project) return [];
      const chats = disk
        .changedSince(`${project}/chats`, since, thorough)
        .flatMap((name) => (CHAT.test(name) && disk.read(`${project}/chats/${name}`, describeChat)) || []);
      return [...new Set(chats.map(({ session }) => session.key))].flatMap((id) => findIn(project, id) ?? []);
    },
  };
}

export const geminiLocator: Locator = {
  program: /(^|\/)gemini(\.m?js)?$|\/gemini-cli\/dist\/index\.js$/,
  rootOf(env) {
    const home = env.GEMINI_CLI_HOME || env.HOME;
    return home ? join(home, ".gemini") : null;
  },
  parseArguments(args) {
    const line = readArguments(args, ["resume", "r", "session-id"]);
    return launchOf({
      session: uuidOrNull(line.value("session-id", "resume", "r")),
      resumes: line.has("resume", "r"),
      headless: line.has("prompt", "p"),
    });
  },
  // It makes its log as it starts, so the first new one is its own however long that takes.
  startupMs: 60_000,
  advice: "Start Gemini with `--session-id $(uuidgen)`",
  follow,
};
