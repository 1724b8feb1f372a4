// The kinds of agent that the launcher can start: those whose descriptor has a `launch`.
import type { AgentDescriptor } from "@shepherd/agents/descriptor";
import { AGENTS } from "@shepherd/agents/kinds";
import type { Launch, Purpose } from "@shepherd/agents/shared/launch/launch";
import { ShepherdError } from "@shepherd/base/errors";

export type LaunchableKind = Launch & Pick<AgentDescriptor, "kind" | "homes">;

const loaded = await Promise.all(
  AGENTS.map(async ({ kind, homes, launch }) => (launch ? [{ ...(await launch()), kind, homes }] : [])),
);
export const LAUNCHABLE: LaunchableKind[] = loaded.flat();
export const LAUNCHABLE_NAMES = LAUNCHABLE.map(({ kind }) => kind);

export const findKind = (kind: string | null) => LAUNCHABLE.find((each) => each.kind === kind);

export function kindNamed(kind: string): LaunchableKind {
  const found = findKind(kind);
  if (found) return found;
  throw new ShepherdError(
    "unsupported_setting",
    `The launcher cannot start ${kind}. Use ${LAUNCHABLE_NAMES.join(", ")}.`,
  );
}

/** The names of the kinds, those that are preferred for this purpose first. */
export function rankedKinds(purpose: Purpose): string[] {
  const rankOf = ({ rank }: Launch) => rank?.[purpose] ?? Number.MAX_SAFE_INTEGER;
  return LAUNCHABLE.toSorted((a, b) => rankOf(a) - rankOf(b)).map(({ kind }) => kind);
}

/** One role may serve several kinds, so a tool counts as built in, or as one that only reads, if it is so in any kind. */
export function isToolOfAnyKind(name: string, list: "builtIn" | "reading"): boolean {
  return LAUNCHABLE.some(({ tools }) => tools?.[list].some((tool) => tool.toLowerCase() === name.toLowerCase()));
}
