// Only `stat` can tell that a log has grown, and a call for each of many thousands costs more than a whole report.
// So the reports of totals check only the files that are likely to have changed. The rest are checked between requests.
import type { Footprint } from "./footprint.ts";

/** How many of single conversations' logs and folders are on the list for having been written last. */
export const LATEST_FILES = 300;

/**
 * Everything that conversations share, such as a project's folder or a database, since a new one shows there. Then the
 * files that were written last, and all those of the same sessions and of the sessions that are `prompted`.
 */
export function shortlist(footprints: Footprint[], prompted: Iterable<string>): Footprint[] {
  const times = new Float64Array(footprints.length);
  footprints.forEach(({ owner, modifiedAt }, index) => {
    times[index] = owner === undefined ? 0 : modifiedAt;
  });
  // Sorting bare numbers is many times faster than sorting what they belong to.
  const earliest = times.sort().at(-LATEST_FILES) ?? 0;
  const owners = new Set<string | undefined>([undefined, ...prompted]);
  for (const { owner, modifiedAt } of footprints) if (modifiedAt >= earliest) owners.add(owner);
  return footprints.filter(({ owner }) => owners.has(owner));
}
