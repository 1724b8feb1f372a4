import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "@shepherd/system/files";
import { type Lock, tryLock } from "@shepherd/system/lock";

/** Keeps a child's run from finishing while its work is under review. Does nothing in a Pi that is no child. */
export function createRunLock(folder: string | undefined) {
  let lock: Lock | undefined;
  return {
    take() {
      if (!folder || lock) return;
      lock = tryLock(folder);
      rmSync(join(folder, "warning"), { force: true });
    },
    /** The warning reaches the parent with the run's result. */
    release(warning?: string) {
      if (folder && lock && warning) writeAtomic(join(folder, "warning"), warning);
      lock?.release();
      lock = undefined;
    },
  };
}
