import { ShepherdError } from "@shepherd/base/errors";

export const usageError = (message: string) => new ShepherdError("usage", message);

export function busyError(name: string, state: string): ShepherdError {
  return state === "blocked"
    ? new ShepherdError(
        "agent_blocked",
        `${name} is waiting at a question on its screen. A person must answer that first.`,
      )
    : new ShepherdError("agent_busy", `${name} is busy (${state}). Wait for it, or add --steer to redirect it now.`);
}
