// This file exports plain data alone. The build puts the values in its place, so a bundle needs no descriptor for them.
import { AGENTS } from "./kinds.ts";

export { HOME_VARIABLES } from "./kinds.ts";

/** See `Capabilities.sharedServer`. */
export const SESSION_VARIABLES = AGENTS.flatMap(({ kind, capabilities: { sharedServer } }) =>
  sharedServer ? { kind, name: sharedServer.sessionVariable } : [],
);

/** For the launcher's help. */
export const LAUNCHABLE_KINDS = AGENTS.filter(({ launch }) => launch).map(({ kind }) => kind);
