import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Environment } from "@shepherd/base/environment";
import { messageOf } from "@shepherd/base/errors";
import { isWithin } from "@shepherd/base/paths";
import { isFile, isOnPath, realPath } from "@shepherd/system/files";
import { git } from "@shepherd/system/git";
import { signalGroup } from "@shepherd/system/processes/signals";
import type { Change } from "@shepherd/system/tree-snapshots";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node";
import * as z from "zod";
import { type Finding, gap, merge, type Review } from "./findings.ts";

const SERVER = "typescript-language-server";
const SOURCE_FILE = /\.([cm]?[jt]s|[jt]sx)$/;
/** Where the server and its TypeScript are looked for in a project. */
const TOOL_FOLDERS = ["node_modules", ".yarn/sdks", ".pnpm/sdks", ".vscode/pnpify"];

export interface ServerOptions {
  env: Environment;
  /** Only a trusted project's own server and TypeScript are run, and only if git tracks neither. */
  trusted: boolean;
  signal: AbortSignal;
  limits?: typeof LIMITS;
}

export const LIMITS = { timeMs: 60_000, files: 40, diagnostics: 40 };

const Diagnostics = z.object({
  body: z.array(
    z.object({
      start: z.object({ line: z.int() }).optional(),
      text: z.string(),
      code: z.int().optional(),
      category: z.string(),
    }),
  ),
});

function languageOf(file: string): string {
  const extension = extname(file);
  return `${extension.includes("t") ? "typescript" : "javascript"}${extension.endsWith("x") ? "react" : ""}`;
}

/** Requests each file's diagnostics. Those that the server publishes come in parts, and nothing marks the last. */
async function* diagnose(server: MessageConnection, root: string, files: string[], trusted: boolean) {
  const uriOf = (file: string) => pathToFileURL(join(root, file)).href;
  await server.sendRequest("initialize", {
    processId: process.pid,
    // With a root, the server loads the TypeScript that it finds there.
    rootUri: trusted ? uriOf("") : null,
    capabilities: {},
    initializationOptions: { disableAutomaticTypingAcquisition: true, tsserver: { useSyntaxServer: "never" } },
  });
  await server.sendNotification("initialized", {});
  for (const file of files) {
    const text = new TextDecoder().decode(readFileSync(join(root, file)));
    const textDocument = { uri: uriOf(file), languageId: languageOf(file), version: 1, text };
    await server.sendNotification("textDocument/didOpen", { textDocument });
  }
  for (const file of files) {
    for (const question of ["syntacticDiagnosticsSync", "semanticDiagnosticsSync"]) {
      const command = { command: "typescript.tsserverRequest", arguments: [question, { file: uriOf(file) }] };
      const { body } = Diagnostics.parse(await server.sendRequest("workspace/executeCommand", command));
      for (const { start, text, code, category } of body) {
        if (category !== "error" && category !== "warning") continue;
        const severity = category === "error" ? "blocker" : "concern";
        const message = code ? `TS${code} ${text}` : text;
        yield { severity, by: "typescript", file, line: start?.line, message } satisfies Finding;
      }
    }
  }
}

async function runServer(program: string, root: string, files: string[], options: ServerOptions): Promise<Review> {
  const { env, trusted, limits = LIMITS } = options;
  const child = spawn(program, ["--stdio"], { cwd: root, env, detached: true, stdio: ["pipe", "pipe", "ignore"] });
  const server = createMessageConnection(child.stdout, child.stdin);
  const signal = AbortSignal.any([options.signal, AbortSignal.timeout(limits.timeMs)]);
  const findings: Finding[] = [];
  let ending: string | undefined;
  const end = (why?: string) => {
    ending ??= why;
    server.dispose();
    if (child.pid && child.exitCode === null && child.signalCode === null) signalGroup(child.pid, "SIGKILL");
  };
  const onAbort = () => end(`it did not finish within ${limits.timeMs / 1000} s`);
  signal.addEventListener("abort", onAbort);
  child.on("error", (error) => end(error.message)).on("close", (code) => end(`it exited with ${code}`));
  server.listen();
  try {
    options.signal.throwIfAborted();
    for await (const finding of diagnose(server, root, files, trusted)) {
      if (findings.length === limits.diagnostics) return { findings, gaps: [`diagnostics past ${limits.diagnostics}`] };
      findings.push(finding);
    }
    return { findings, gaps: [] };
  } catch (error) {
    const advice = trusted ? "" : " (`shepherd-launch trust` lets it use the project's own TypeScript)";
    return { findings, gaps: [`types, because ${SERVER} failed: ${ending ?? messageOf(error) + advice}`] };
  } finally {
    signal.removeEventListener("abort", onAbort);
    end();
  }
}

/** Any branch can bring tools that git tracks, so trusting the project does not cover them. */
async function tracksTools(root: string): Promise<boolean> {
  const parents = TOOL_FOLDERS.map((folder) => dirname(folder)).filter((parent) => parent !== ".");
  if (parents.some((parent) => realPath(join(root, parent)) !== join(root, parent))) return true;
  return (await git(root, ["--icase-pathspecs", "ls-files", "--", ...TOOL_FOLDERS])) !== "";
}

export async function checkTypes({ root, files }: Pick<Change, "root" | "files">, options: ServerOptions) {
  const { env, limits = LIMITS } = options;
  // Diagnostics quote the file, and a link could lead to a private one.
  const isOwnFile = (path: string) => isWithin(root, realPath(path)) && isFile(path);
  const sources = files.filter((file) => SOURCE_FILE.test(file) && isOwnFile(join(root, file)));
  if (sources.length === 0) return merge([]);
  const trusted = options.trusted && !(await tracksTools(root));
  const own = join(root, "node_modules", ".bin", SERVER);
  const program = trusted && existsSync(own) ? own : SERVER;
  if (program === SERVER && !isOnPath(SERVER, env)) {
    const remedy =
      existsSync(own) && !options.trusted ? "shepherd-launch trust" : `npm install -g ${SERVER} typescript@5`;
    return gap(`types, because ${SERVER} is not on PATH. Run \`${remedy}\`.`);
  }
  const review = await runServer(program, root, sources.slice(0, limits.files), { ...options, trusted });
  const left = sources.length - limits.files;
  return left > 0 ? merge([review, gap(`types in ${left} of ${sources.length} changed files`)]) : review;
}
