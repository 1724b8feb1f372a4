import { codeOf } from "@shepherd/base/errors";

/** Cheap on every system, but also true of a zombie and of a process that has reused the pid. */
export function pidExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
