import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "@shepherd/launcher-core/store/files";
import { tryLock } from "@shepherd/launcher-core/store/lock";

/** Keeps a child's run from finishing while its work is under review. Does nothing in a Pi that is no child. */
export function createHold(folder: string | undefined) {
  let unlock: (() => void) | undefined;
  return {
    take() {
      if (!folder || unlock) return;
      unlock = tryLock(folder);
      rmSync(join(folder, "warning"), { force: true });
    },
    /** The warning reaches the parent with the run's result. */
    release(warning?: string) {
      if (folder && unlock && warning) writeAtomic(join(folder, "warning"), warning);
      unlock?.();
      unlock = undefined;
    },
  };
}
