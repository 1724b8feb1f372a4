import { join, resolve } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { ShepherdError } from "@shepherd/base/errors";
import { descriptorOf, labelOf } from "./kinds.ts";
import type { LogLocation } from "./model.ts";

/**
 * The command that reopens a conversation under the account that has it, for a shell with the variables `shell`. The
 * default account is not named, because an agent may look for its login elsewhere once its variable is set.
 */
export function resumeCommand(
  { kind, path, sessionId }: LogLocation,
  shell: Environment & { HOME: string },
): { command: string[]; env: Record<string, string>; warning?: string } {
  const descriptor = descriptorOf(kind);
  if (!descriptor?.resume) {
    throw new ShepherdError("cannot_resume", `${labelOf(kind)} cannot be told which conversation to open.`);
  }
  // An id that begins with a dash would reach the agent as a flag.
  if (!sessionId || sessionId.startsWith("-")) {
    throw new ShepherdError("cannot_resume", `${path} gives no id by which ${labelOf(kind)} could open it.`);
  }
  const { command, account, env = {}, warning } = descriptor.resume({ path, sessionId });
  if (account === undefined) return { command, env, warning };
  const { variable, defaultFolder } = descriptor.homes;
  const present = shell[variable];
  const isAccount = (folder: string) => resolve(folder) === resolve(account);
  const isNamed = !isAccount(join(shell.HOME, defaultFolder)) || (present && isAccount(present));
  if (isNamed) return { command, env: { [variable]: account, ...env }, warning };
  return { command: present ? ["env", "-u", variable, ...command] : command, env, warning };
}
