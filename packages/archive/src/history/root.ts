import { existsSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { type LogLocation, logKey } from "@shepherd/agents";
import { descriptorOf } from "@shepherd/agents/kinds";
import type { FoundLog } from "@shepherd/agents/shared/discover/discovery";
import { UUID } from "@shepherd/agents/shared/locate/arguments";
import { realFolder } from "@shepherd/agents/shared/locate/file-cache";
import { readTail } from "@shepherd/agents/shared/locate/log-ends";
import { attempt } from "@shepherd/base/attempt";
import { FolderSurvey, sessionOfFolder, type Unreadable } from "./folder-survey.ts";
import { Footprint } from "./footprint.ts";
import { TimeSlice } from "./time-slice.ts";

export interface DiscoveredLog extends FoundLog {
  /** Its conversation's id. */
  id: string;
  /** The id that it would have if no link led to its folder. */
  realId: string;
  file: Footprint;
}

export function realIdOf(location: LogLocation, folder = realFolder(dirname(location.path))): string {
  return logKey({ ...location, path: `${folder}/${basename(location.path)}` });
}

const UUIDS = new RegExp(UUID, "gi");

function nameOf({ location: { path, sessionId }, version, isSuperseded, titleStamp }: FoundLog): string {
  return version || isSuperseded || titleStamp
    ? `${path} ${sessionId} ${version?.stamp} ${titleStamp} ${isSuperseded}`
    : path;
}

/** One folder of one kind of agent, and the logs that were last found in it. */
export class Root {
  logs: DiscoveredLog[] = [];
  /** The ids of the sessions that were prompted lately, where the agent keeps a list of prompts. */
  prompted: string[] = [];
  readonly #kind: string;
  readonly #path: string;
  readonly #survey: FolderSurvey;
  #promptList: Footprint | undefined;
  #isSurveyed = false;

  constructor(kind: string, path: string) {
    this.#kind = kind;
    this.#path = path;
    this.#survey = new FolderSurvey(path);
  }

  get unreadable(): Unreadable[] {
    return this.#survey.unreadable;
  }

  /** The folders and files whose change may mean that logs have come or gone. */
  get footprints(): Footprint[] {
    return this.#survey.footprints;
  }

  /** Finds the logs again if any may have come or gone, and returns whether it did. */
  async discover(changed = new Set<Footprint>()): Promise<boolean> {
    if (!this.#survey.dropStale(changed) && this.#isSurveyed) return false;
    this.#isSurveyed = false;
    const found = await this.#survey.run(async (survey) => {
      // A kind that has no folder is not even loaded. The survey notes the folder, and so sees it appear.
      if (!existsSync(this.#path)) return survey.folders(this.#path).then(() => []);
      const discovery = await descriptorOf(this.#kind)?.discover();
      if (discovery?.promptList && !this.#promptList) {
        this.#promptList = new Footprint(`${this.#path}/${discovery.promptList}`);
        this.#readPrompted(this.#promptList);
      }
      return discovery?.logsIn(this.#path, survey) ?? [];
    });
    this.logs = await this.#describe(found);
    this.#isSurveyed = true;
    return true;
  }

  /** Returns whether `prompted` may have changed. */
  updatePrompted(): boolean {
    if (!this.#promptList?.update()) return false;
    this.#readPrompted(this.#promptList);
    return true;
  }

  #readPrompted({ path, type }: Footprint): void {
    const tail = type === "file" ? attempt(() => readTail(path, statSync(path))) : null;
    this.prompted = [...new Set(tail?.match(UUIDS))];
  }

  async #describe(found: FoundLog[]): Promise<DiscoveredLog[]> {
    const known = new Map(this.logs.map((log) => [nameOf(log), log]));
    const logs = found.flatMap((log) => known.get(nameOf(log)) ?? []);
    const added = found.filter((log) => !known.has(nameOf(log)));
    const slice = new TimeSlice();
    for (const [folder, inFolder] of Map.groupBy(added, ({ location }) => dirname(location.path))) {
      const real = realFolder(folder);
      for (const { location, version, isSuperseded, titleStamp } of inFolder) {
        const id = logKey(location);
        const realId = real === folder ? id : realIdOf(location, real);
        const file = new Footprint(location.path, sessionOfFolder(this.#path, folder) ?? location.sessionId ?? id);
        logs.push({ location, version, isSuperseded, titleStamp, id, realId, file });
        if (slice.isOver) await slice.next();
      }
    }
    return logs;
  }
}
