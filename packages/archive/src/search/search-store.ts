import type { Database } from "better-sqlite3";
import { compact, type InTransaction, prepareTransaction } from "../store/sqlite.ts";
import { OpenBlock } from "./block.ts";
import { BlockCache } from "./block-cache.ts";
import { type EntrySource, type Moment, newestOf, type SearchEntry } from "./entry.ts";
import type { progress } from "./search-schema.ts";
import { type BlockSummary, type Placement, type Segment, sliceBytes } from "./segment.ts";

const IDS_PER_SEGMENT = 2 ** 16;
/** The most that SQLite keeps of a row in one page, less a little for its header. */
const ROW_BYTES = 4040;
const TABLES = ["origin", "progress", "segments", "blocks", "slices", "placements"];

export type Progress = typeof progress.$inferSelect;

/** Its moment is that of its newest entry. */
export interface StoredSegment extends Moment {
  id: number;
  summaries: BlockSummary[];
}

/** What one transaction does to the index. */
export interface Update {
  add: Segment;
  remove: StoredSegment | undefined;
  progress?: Iterable<Progress>;
  /** Given if, with this update, nothing up to that change in the feed is left to index or erase. */
  caughtUpTo?: number;
}

type PlacementRow = Omit<Placement, "blocks"> & { segment: number; blocks: string };

const OF_CONVERSATIONS = "where conversation in (select value from json_each(?))";

function prepare(db: Database) {
  return {
    progress: db.prepare<[number], Progress>("select * from progress where conversation = ?"),
    putProgress: db.prepare<[Progress]>("replace into progress values (@conversation, @key, @change, @seq, @revision)"),
    putChange: db.prepare<[number]>("update origin set change = ?"),
    dropProgress: db.prepare<[string]>(`delete from progress ${OF_CONVERSATIONS}`),
    segmentWith: db.prepare<[string], number>(`select segment from placements ${OF_CONVERSATIONS}`).pluck(),
    placements: db.prepare<[string], PlacementRow>(
      `select conversation, segment, first_seq as firstSeq, last_seq as lastSeq, blocks from placements ${OF_CONVERSATIONS}`,
    ),
    slice: db.prepare<number[], string>("select hex(substr(data, ?, ?)) from slices where id = ?").pluck(),
    block: db.prepare<[number], Buffer>("select data from blocks where id = ?").pluck(),
    addSegment: db.prepare<[string]>("insert into segments (summaries) values (?)"),
    addBlock: db.prepare<[number, Buffer]>("insert into blocks values (?, ?)"),
    addSlices: db.prepare<[number, Uint8Array]>("insert into slices values (?, ?)"),
    addPlacement: db.prepare<[PlacementRow]>(
      "insert into placements values (@conversation, @segment, @firstSeq, @lastSeq, @blocks)",
    ),
    dropSegment: [
      "delete from segments where id = @id",
      "delete from placements where segment = @id",
      `delete from blocks where id >= @id * ${IDS_PER_SEGMENT} and id < (@id + 1) * ${IDS_PER_SEGMENT}`,
      `delete from slices where id >= @id * ${IDS_PER_SEGMENT} and id < (@id + 1) * ${IDS_PER_SEGMENT}`,
    ].map((sql) => db.prepare<[{ id: number }]>(sql)),
  };
}

/** Each row of `slices` holds a whole number of them. */
function rowBytes(width: number): number {
  return ROW_BYTES - (ROW_BYTES % width);
}

/** SQLite checks its pages but not what they hold, so a row that is missing or garbled first shows when it is decoded. */
function orDamaged<Value>(decode: () => Value): Value {
  try {
    return decode();
  } catch (cause) {
    throw Object.assign(new Error("The search index is damaged", { cause }), { code: "SQLITE_CORRUPT" });
  }
}

function storedSegment(id: number, summaries: BlockSummary[]): StoredSegment {
  const { at, seq } = newestOf(summaries);
  return { id, at, seq, summaries };
}

/** Reads and writes `search.db`, of which it must be the only writer. */
export class SearchStore {
  readonly segments = new Set<StoredSegment>();
  readonly inOneRead: InTransaction;
  readonly #db: Database;
  readonly #statements: ReturnType<typeof prepare>;
  readonly #cache = new BlockCache();

  /** Whatever was stored under another `stamp` is erased. */
  constructor(db: Database, stamp: string) {
    this.#db = db;
    this.#statements = prepare(db);
    this.inOneRead = prepareTransaction(db);
    if (db.prepare("select stamp from origin").pluck().get() !== stamp) {
      for (const table of TABLES) db.exec(`delete from ${table}`);
      compact(db);
      db.prepare("insert into origin values (?, 0)").run(stamp);
    }
    for (const { id, summaries } of db.prepare<[], { id: number; summaries: string }>("select * from segments").all()) {
      this.segments.add(orDamaged(() => storedSegment(id, JSON.parse(summaries))));
    }
  }

  progressOf(conversation: number): Progress | undefined {
    return this.#statements.progress.get(conversation);
  }

  placementsOf(conversations: Iterable<number>): (Placement & { segment: number })[] {
    const rows = this.#statements.placements.all(JSON.stringify([...conversations]));
    return rows.map((row) => ({ ...row, blocks: BigInt(row.blocks) }));
  }

  /** Any segment that holds an entry of one of these conversations. */
  segmentWith(conversations: Iterable<number>): StoredSegment | undefined {
    const wanted = this.#statements.segmentWith.get(JSON.stringify([...conversations]));
    return this.segments.values().find(({ id }) => id === wanted);
  }

  /** The blocks whose signatures have this bit. In the result, bit n stands for block n. */
  blocksWith({ id, summaries }: StoredSegment, bit: number): bigint {
    const width = sliceBytes(summaries.length);
    const [offset, size] = [bit * width, rowBytes(width)];
    const row = id * IDS_PER_SEGMENT + Math.floor(offset / size);
    const slice = this.#statements.slice.get((offset % size) + 1, width, row);
    return orDamaged(() => BigInt(`0x${slice}`));
  }

  /** The entries in one block whose text holds `term`. */
  entriesIn(segment: StoredSegment, block: number, term: Buffer): EntrySource[] {
    const open = () => this.#open(segment, block);
    return this.#cache.use(segment.summaries[block] as BlockSummary, open, (opened) =>
      orDamaged(() => opened.find(term)),
    );
  }

  entriesOf(segment: StoredSegment): SearchEntry[] {
    const blocks = segment.summaries.map((_, block) => this.#open(segment, block));
    return orDamaged(() => blocks.flatMap((block) => block.entries()));
  }

  update({ add, remove, progress = [], caughtUpTo }: Update): void {
    const added = this.#db.transaction(() => {
      if (remove) for (const statement of this.#statements.dropSegment) statement.run({ id: remove.id });
      for (const row of progress) this.#statements.putProgress.run(row);
      if (caughtUpTo !== undefined) this.#statements.putChange.run(caughtUpTo);
      return add.blocks.length > 0 ? this.#add(add) : undefined;
    })();
    if (remove) {
      this.segments.delete(remove);
      // What has been erased must not stay in memory.
      this.#cache.clear();
    }
    if (added) this.segments.add(added);
  }

  /** The last step of erasing conversations that no segment holds any more. */
  forget(conversations: Iterable<number>): void {
    compact(this.#db);
    // Their progress goes last, so that after a crash they are still known to need erasing.
    this.#statements.dropProgress.run(JSON.stringify([...conversations]));
  }

  #open({ id, summaries }: StoredSegment, block: number): OpenBlock {
    const data = this.#statements.block.get(id * IDS_PER_SEGMENT + block);
    return orDamaged(() => new OpenBlock(data as Buffer, (summaries[block] as BlockSummary).role));
  }

  #add({ blocks, summaries, placements, slices }: Segment): StoredSegment {
    const { addSegment, addBlock, addSlices, addPlacement } = this.#statements;
    const segment = Number(addSegment.run(JSON.stringify(summaries)).lastInsertRowid);
    const base = segment * IDS_PER_SEGMENT;
    for (const [number, block] of blocks.entries()) addBlock.run(base + number, block);
    const size = rowBytes(sliceBytes(blocks.length));
    for (let row = 0; row * size < slices.length; row++) {
      addSlices.run(base + row, slices.subarray(row * size, (row + 1) * size));
    }
    for (const placement of placements) addPlacement.run({ ...placement, segment, blocks: String(placement.blocks) });
    return storedSegment(segment, summaries);
  }
}
