import { createHash } from "node:crypto";
import { cpSync, lstatSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { ifPresent } from "./files.ts";
import { git, nulSeparated } from "./git.ts";

const MAX_CHANGED_FILES = 10_000;
const MAX_NEW_FILE_BYTES = 4 << 20;
/** Untracked files that are no part of anyone's work. A tracked file always counts, whatever its name. */
const SCRATCH =
  /(^|\/)(\.?te?mp|\.?scratch|\.pi|\.shepherd|node_modules)\/|\.(te?mp|log|bak|orig|rej|swp)$|~$|\.DS_Store$/;
/** These are left out because the diff goes to another model, perhaps of another provider. */
const SECRETS = ["**/.env", "**/.env.*", "**/*.pem", "**/*.key"].map((glob) => `:(exclude,glob)${glob}`);
const DIFF = ["diff-tree", "-r", "--find-renames"];

export interface Change {
  /** A hash that is the same for the same change, whatever else is in the checkout. */
  id: string;
  root: string;
  /** The changed files that still exist. */
  files: string[];
  patch: string;
}

/** Takes snapshots of a working tree as git trees, in a store of its own: the repository is only read. */
export class Snapshots {
  readonly root: string;
  readonly #index: string;
  readonly #store = mkdtempSync(join(tmpdir(), "shepherd-watchdog-"));
  readonly #env: Record<string, string>;
  #snapshots = 0;

  private constructor(root: string, index: string, objects: string) {
    this.root = root;
    this.#index = index;
    // Quoted, since the variable is a list that a colon would split.
    const alternates = JSON.stringify(objects);
    this.#env = { GIT_OBJECT_DIRECTORY: join(this.#store, "objects"), GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates };
    mkdirSync(join(this.#store, "objects"));
  }

  static async open(cwd: string): Promise<Snapshots> {
    const answer = await git(cwd, ["rev-parse", "--show-toplevel", "--git-path", "index", "--git-path", "objects"]);
    const [root = "", index = "", objects = ""] = answer.split("\n").map((path) => resolve(cwd, path));
    return new Snapshots(root, index, objects);
  }

  #isWork(untracked: string): boolean {
    if (SCRATCH.test(untracked)) return false;
    const stats = lstatSync(join(this.root, untracked), { throwIfNoEntry: false });
    return stats !== undefined && !stats.isDirectory() && stats.size <= MAX_NEW_FILE_BYTES;
  }

  async snapshot(): Promise<string> {
    const index = join(this.#store, `index-${++this.#snapshots}`);
    const env = { ...this.#env, GIT_INDEX_FILE: index };
    const run = (args: string[], input?: string) =>
      git(this.root, ["-c", "core.splitIndex=false", ...args], { env, input });
    // The copy keeps its time, because git compares that with each file's to notice an edit made in the same instant.
    ifPresent(() => cpSync(this.#index, index, { preserveTimestamps: true }));
    try {
      const tracked = nulSeparated(await run(["ls-files", "-z", "--modified", "--deleted"]));
      const untracked = nulSeparated(await run(["ls-files", "-z", "--others", "--exclude-standard"]));
      const changed = [...new Set(tracked), ...untracked.filter((path) => this.#isWork(path))];
      if (changed.length > MAX_CHANGED_FILES) {
        throw new Error(`Over ${MAX_CHANGED_FILES} files are changed or untracked. Commit or ignore them.`);
      }
      await run(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], changed.join("\0"));
      return (await run(["write-tree"])).trim();
    } finally {
      rmSync(index, { force: true });
    }
  }

  /** The last commit's tree, or the empty one before the first commit. */
  async head(): Promise<string> {
    const empty = () => git(this.root, ["mktree"], { env: this.#env, input: "" });
    return (await git(this.root, ["rev-parse", "--verify", "HEAD^{tree}"]).catch(empty)).trim();
  }

  /** Undefined when the working tree is as it was in `base`. */
  async changeSince(base: string): Promise<Change | undefined> {
    const now = await this.snapshot();
    const diff = (...options: string[]) =>
      git(this.root, ["-c", "core.quotePath=false", ...DIFF, ...options, base, now, "--", ...SECRETS], {
        env: this.#env,
      });
    const blobs = await diff("--raw");
    if (blobs === "") return undefined;
    return {
      id: createHash("sha256").update(`${this.root}\0${blobs}`).digest("hex"),
      root: this.root,
      files: nulSeparated(await diff("-z", "--name-only", "--diff-filter=d")),
      patch: await diff("--patch", "--unified=8", "--irreversible-delete"),
    };
  }

  close(): void {
    rmSync(this.#store, { recursive: true, force: true });
  }
}
