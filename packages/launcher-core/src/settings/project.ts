// All of a project's files are read through here, so each is used only as approved and only from inside the project.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import { isWithin } from "@shepherd/base/paths";
import { shellQuote } from "@shepherd/base/shell";
import { realPath, writeJson } from "@shepherd/system/files";
import { repositoryOf } from "@shepherd/system/git";
import { withLock } from "@shepherd/system/lock";
import * as z from "zod";
import { launcherFolder, lockFolder } from "../store/groups.ts";
import { readJson } from "../store/json.ts";
import { readSettingsText } from "./yaml.ts";

const Approval = z.object({
  files: z.array(z.string()).describe("The hash and path of every version that was approved"),
  unchangedSince: z.number().optional().describe("Files that have not changed since this time are approved too"),
});
type Approval = z.infer<typeof Approval>;

const TRUST_VERSION = 2;
const Trust = z.union([
  z.object({ version: z.literal(1), projects: z.array(z.string()) }),
  z.object({ version: z.literal(TRUST_VERSION), projects: z.record(z.string(), Approval) }),
]);
const trustFile = (home: string) => join(launcherFolder(home), "trust.json");

function readApprovals(home: string): Record<string, Approval> {
  const trust = readJson(trustFile(home), Trust, TRUST_VERSION);
  if (trust?.version !== 1) return trust?.projects ?? {};
  // Version 1 has only paths, so it stands for the files as they were when it was written.
  const approval = { files: [], unchangedSince: statSync(trustFile(home)).mtimeMs };
  return Object.fromEntries(trust.projects.map((root) => [root, approval]));
}

export class Project {
  readonly root: string;
  /** Its `.shepherd` folder, which need not exist. */
  readonly folder: string;
  /** Whether it is the user's home or its folder is Shepherd's, so that its files are the user's own. */
  readonly isUsers: boolean;
  readonly #home: string;
  readonly #approval: Approval | undefined;

  /** The nearest folder at or above `cwd` with a `.shepherd` or a `.git`; else `cwd` itself. */
  constructor(home: string, userHome: string, cwd: string) {
    const isHome = (folder: string) => folder === realPath(userHome) || join(folder, ".shepherd") === realPath(home);
    const isRoot = (folder: string) =>
      existsSync(join(folder, ".git")) || (!isHome(folder) && existsSync(join(folder, ".shepherd")));
    let root = realPath(cwd);
    while (!isRoot(root) && root !== dirname(root)) root = dirname(root);
    this.root = isRoot(root) ? root : realPath(cwd);
    this.folder = join(this.root, ".shepherd");
    this.isUsers = this.folder === realPath(home) || this.root === realPath(userHome);
    this.#home = home;
    this.#approval = readApprovals(home)[repositoryOf(this.root)];
  }

  /** Whether the user has run `trust` here. Each file still needs its own approval. */
  get trusted(): boolean {
    return this.#approval !== undefined;
  }

  /** Whether `path`, which need not exist, is in the project once its links are followed. */
  contains(path: string): boolean {
    return existsSync(path) ? isWithin(this.root, realPath(path)) : this.contains(dirname(path));
  }

  /** Returns `path`, unless it leads out of the project. */
  confine(path: string): string {
    if (this.contains(path)) return path;
    const message = `${path} leads out of ${this.root}. A project may only name files that are inside it.`;
    throw new ShepherdError("outside_project", message);
  }

  /** A file's text, unless the user has not approved that very text. Undefined when there is no such file. */
  read(path: string): string | undefined {
    const text = readSettingsText(this.confine(path));
    if (text === undefined) return undefined;
    const { files = [], unchangedSince = 0 } = this.#approval ?? {};
    const changedAt = Math.max(statSync(path).ctimeMs, lstatSync(path).ctimeMs);
    if (files.includes(this.#versionOf(path, text)) || changedAt <= unchangedSince) return text;
    const fault = this.trusted ? "is new or has changed since you trusted its project" : "is in an untrusted project";
    const advice = `Read it, and if you agree run \`shepherd-launch trust ${shellQuote(path)}\` yourself.`;
    const otherwise = this.trusted ? " To work without the project's files, add --revoke." : "";
    throw new ShepherdError("untrusted_project", `${path} ${fault}. ${advice}${otherwise}`);
  }

  /** Earlier approvals stand, so that going back to an approved branch needs no new one. */
  approve(paths: string[]): Promise<void> {
    const versions = paths.map((path) => this.#versionOf(path, readSettingsText(this.confine(path)) ?? ""));
    return this.#update((before) => ({ ...before, files: [...new Set([...(before?.files ?? []), ...versions])] }));
  }

  revoke(): Promise<void> {
    return this.#update(() => undefined);
  }

  #versionOf(path: string, text: string): string {
    return `${createHash("sha256").update(text).digest("hex")} ${relative(this.root, path)}`;
  }

  #update(change: (before: Approval | undefined) => Approval | undefined): Promise<void> {
    return withLock(lockFolder(this.#home, "trust"), () => {
      const [projects, key] = [readApprovals(this.#home), repositoryOf(this.root)];
      const changed = { ...projects, [key]: change(projects[key]) };
      writeJson(trustFile(this.#home), { version: TRUST_VERSION, projects: changed });
    });
  }
}

/** `project` is set on whatever came from a project, and so needs its approval. */
export interface FromProject {
  project?: Project | undefined;
}

/** A settings file's text. It must have been approved if a project supplied it. */
export function readSettings({ path, project }: FromProject & { path: string }): string | undefined {
  return project ? project.read(path) : readSettingsText(path);
}
