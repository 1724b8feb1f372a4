import type { Database } from "better-sqlite3";

/** The branch that ends at some message: the live messages up to `fork`, followed by the `hidden` ones. */
export interface Branch {
  fork: number;
  hidden: number[];
}

/**
 * Returns a function that finds the branch of a tip, given the first row id of its conversation. It walks back only as
 * far as the first live message, since all that precedes a live message on its branch is live too.
 */
export function prepareBranchOf(sqlite: Database): (base: number, tip: number) => Branch {
  const walk = sqlite.prepare<[{ base: number; tip: number }], { seq: number; previous: number }>(
    `with recursive hidden(seq, previous) as (
      select @tip, previous from messages where id = @base + @tip and not live
      union all
      select hidden.previous, messages.previous from hidden join messages on id = @base + hidden.previous and not live
    ) select seq, previous from hidden`,
  );
  return (base, tip) => {
    const rows = walk.all({ base, tip });
    return { fork: rows.at(-1)?.previous ?? tip, hidden: rows.map(({ seq }) => seq).reverse() };
  };
}
