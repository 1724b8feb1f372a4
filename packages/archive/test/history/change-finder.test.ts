import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { ChangeFinder } from "../../src/history/change-finder.ts";
import { Footprint } from "../../src/history/footprint.ts";

test("of thousands of files, two threads find exactly those that have grown, gone or come", async () => {
  const [folder, random, finder] = [testFolder(), new Random(1), new ChangeFinder()];
  onTestFinished(() => finder.close());
  const paths = Array.from({ length: 2500 }, (_, n) => join(folder, `${n}`));
  for (const path of paths) writeFileSync(path, "");
  let footprints = paths.map((path) => new Footprint(path));
  const looks = vi.spyOn(Footprint.prototype, "update");
  onTestFinished(() => looks.mockRestore());

  // The other thread takes no share until it has started.
  for (let sharedRounds = 0; sharedRounds < 4; ) {
    const touched = new Set(Array.from({ length: 20 }, () => random.pick(footprints)));
    for (const { path, size } of touched) {
      if (size > 0) rmSync(path);
      else appendFileSync(path, "x");
    }
    looks.mockClear();
    const changed = await finder.changedOf(footprints);
    expect([changed.size, changed.isSupersetOf(touched)]).toEqual([touched.size, true]);
    if (looks.mock.calls.length < footprints.length && ++sharedRounds === 2) footprints = footprints.toReversed();
  }
});
