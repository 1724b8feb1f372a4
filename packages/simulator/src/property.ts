// Randomised tests. The quick suite repeats the same cases; `npm run test:faults` draws new ones, and more of them.
import { assert, type Parameters, type Property } from "fast-check";

/** The seed of every randomised test: 1 in the quick suite, and in the long suite the one that it printed. */
export function seed(): number {
  return Number(process.env.TEST_SEED ?? 1);
}

/** How many rounds to play, given the number for the quick suite. */
export function rounds(quick: number): number {
  return quick * Number(process.env.TEST_ROUNDS_FACTOR ?? 1);
}

/** Checks a fast-check property with the suite's seed, `quickRuns` times in the quick suite and more in the long one. */
export function checkProperty<Inputs>(
  property: Property<Inputs>,
  quickRuns = 100,
  options: Omit<Parameters<Inputs>, "seed" | "numRuns"> = {},
): Promise<void> {
  return assert(property, { ...options, seed: seed(), numRuns: rounds(quickRuns) });
}
