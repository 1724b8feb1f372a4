import Sqlite from "better-sqlite3";
import { IndexReader } from "../store/index-reader.ts";
import { tuneWriter } from "../store/sqlite.ts";
import { type DatabasePaths, stampOf } from "./search-file.ts";
import { SearchIndexer } from "./search-indexer.ts";
import { SearchStore } from "./search-store.ts";

/** The parts that a search works with. */
export interface SearchIndex {
  reader: IndexReader;
  store: SearchStore;
  indexer: SearchIndexer;
  close(): void;
}

/** Both databases must already be at their current formats. */
export function openSearchIndex(paths: DatabasePaths): SearchIndex {
  const indexDb = new Sqlite(paths.index, { readonly: true });
  const searchDb = new Sqlite(paths.search, { fileMustExist: true });
  tuneWriter(searchDb);
  // This thread seldom needs a page twice.
  for (const db of [indexDb, searchDb]) db.pragma("cache_size = -1000");
  const reader = new IndexReader(indexDb);
  const store = new SearchStore(searchDb, stampOf(reader));
  const close = () => {
    indexDb.close();
    searchDb.close();
  };
  return { reader, store, indexer: new SearchIndexer(reader, store), close };
}
