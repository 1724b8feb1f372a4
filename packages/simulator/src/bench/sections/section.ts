import type { Recorder, Table } from "../report.ts";
import { type Settings, Trial } from "../trial.ts";

export interface Section {
  title: string;
  run(table: Table, settings: Settings): Promise<void>;
}

type Work = (trial: Trial, record: Recorder) => Promise<void>;

export const QUICK = "1.45x";
export const LIGHT = "150 MB";

export function ours(title: string, work: Work): Section {
  return {
    title,
    run: (table, settings) => Trial.run(settings, undefined, (trial) => work(trial, table.column("Shepherd"))),
  };
}

/** The same work from the same seed, first for us and then for the peer, if one was given. */
export function compared(title: string, work: Work): Section {
  return {
    title,
    async run(table, settings) {
      await ours(title, work).run(table, settings);
      if (settings.peer) await Trial.run(settings, settings.peer, (trial) => work(trial, table.column("Peer")));
    },
  };
}
