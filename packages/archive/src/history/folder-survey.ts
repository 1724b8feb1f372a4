import { readdirSync } from "node:fs";
import type { Survey } from "@shepherd/agents/shared/discover/discovery";
import { UUID } from "@shepherd/agents/shared/locate/arguments";
import { unreadable } from "@shepherd/agents/shared/tail/files";
import { Footprint } from "./footprint.ts";
import { TimeSlice } from "./time-slice.ts";

/** A file system may round times this coarsely, so a second change within it can leave the time as it was. */
const TIME_GRAIN_MS = 2000;

/** Some agents put a word or a time before the id. */
const SESSION_FOLDER = new RegExp(`[/_](${UUID.source})(?:/|$)`, "i");

/** A log or a folder of logs that could not be read. */
export interface Unreadable {
  path: string;
  error: string;
}

interface Listing {
  files: string[];
  folders: string[];
}

/** What was made of a folder or a file, which holds for as long as its footprints do. */
interface Reading {
  footprints: Footprint[];
  value: unknown;
  error?: string;
  /** It was read so soon after a change that a further one might not show in its footprints. */
  isEarly: boolean;
}

/** The id of the session whose own folder this path is, or lies in. Only what is below `root` counts. */
export function sessionOfFolder(root: string, path: string): string | undefined {
  return SESSION_FOLDER.exec(path.slice(root.length))?.[1];
}

function list(folder: string): Listing {
  const listing: Listing = { files: [], folders: [] };
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const isLink = entry.isSymbolicLink();
    const isFolder = isLink ? new Footprint(`${folder}/${entry.name}`).type === "folder" : entry.isDirectory();
    listing[isFolder ? "folders" : "files"].push(entry.name);
  }
  return listing;
}

/** Answers a discovery's questions, and remembers the answers until what they came from changes. */
export class FolderSurvey implements Survey {
  unreadable: Unreadable[] = [];
  #readings = new Map<string, Reading>();
  /** The readings of the run before, which this run takes over as it asks for them. */
  #earlier = new Map<string, Reading>();
  /** Some answer must be made again even if nothing is seen to have changed. */
  #hasDoubts = false;
  readonly #root: string;
  readonly #slice = new TimeSlice();

  constructor(root: string) {
    this.#root = root;
  }

  /** All that the answers came from. */
  get footprints(): Footprint[] {
    return [...this.#readings.values()].flatMap(({ footprints }) => footprints);
  }

  /** Forgets each answer that may no longer hold, and returns whether there was any. */
  dropStale(changed: Set<Footprint>): boolean {
    if (changed.size === 0 && !this.#hasDoubts) return false;
    const { size } = this.#readings;
    for (const [key, { footprints, error, isEarly }] of this.#readings) {
      if (error || isEarly || footprints.some((each) => changed.has(each))) this.#readings.delete(key);
    }
    return this.#readings.size < size;
  }

  /** Runs a discovery. Only the answers that it asks for are kept. */
  async run<T>(discover: (survey: Survey) => Promise<T>): Promise<T> {
    [this.#earlier, this.#readings] = [this.#readings, new Map()];
    return discover(this).finally(() => {
      this.#earlier.clear();
      const doubtful = [...this.#readings.values()].filter(({ error, isEarly }) => error || isEarly);
      this.#hasDoubts = doubtful.length > 0;
      this.unreadable = doubtful.flatMap(({ footprints: [first], error }) =>
        first && error ? { path: first.path, error } : [],
      );
    });
  }

  async files(folder: string, name: RegExp, depth = 0): Promise<string[]> {
    const { files, folders } = await this.#list(folder);
    const found = [files.filter((file) => name.test(file)).map((file) => `${folder}/${file}`)];
    for (const inner of depth > 0 ? folders : []) found.push(await this.files(`${folder}/${inner}`, name, depth - 1));
    return found.flat();
  }

  async folders(folder: string): Promise<string[]> {
    return (await this.#list(folder)).folders.map((name) => `${folder}/${name}`);
  }

  read<T>(paths: [string, ...string[]], read: () => T | Promise<T>): Promise<T | undefined> {
    return this.#remembered("file", paths, read);
  }

  async #list(folder: string): Promise<Listing> {
    return (await this.#remembered("folder", [folder], () => list(folder))) ?? { files: [], folders: [] };
  }

  async #remembered<T>(type: "file" | "folder", paths: [string, ...string[]], read: () => T | Promise<T>) {
    if (this.#slice.isOver) await this.#slice.next();
    const [path] = paths;
    const key = `${type} ${path}`;
    let reading = this.#readings.get(key) ?? this.#earlier.get(key);
    if (!reading) {
      // These come first, so that a change during the reading shows the next time.
      const footprints = paths.map((each) => new Footprint(each, sessionOfFolder(this.#root, each)));
      const isEarly = footprints.some(({ changedAt }) => Math.abs(Date.now() - changedAt) < TIME_GRAIN_MS);
      reading = { footprints, value: undefined, isEarly };
      try {
        if (footprints[0]?.error) throw footprints[0].error;
        if (footprints[0]?.type === type) reading.value = await read();
      } catch (error) {
        reading.error = unreadable(path, error).message;
      }
    }
    this.#readings.set(key, reading);
    return reading.value as T | undefined;
  }
}
