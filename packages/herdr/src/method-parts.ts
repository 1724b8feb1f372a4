// What the tables of methods are built from. Where Herdr would fall back to the focused pane, they require an id.
import * as z from "zod/mini";
import { herdrAgent, herdrPane, herdrTab, herdrWorkspace } from "./schemas.ts";

export type NoParams = Record<string, never>;
export type Pane = { pane_id: string };
export type Tab = { tab_id: string };
export type Workspace = { workspace_id: string };
/** A current pane id or an agent's name. */
export type Target = { target: string };
export type Repository = { workspace_id?: string; cwd?: string };
export type ReadOptions<Source> = { source: Source; lines?: number; format?: "text" | "ansi" };

/** Unwraps a result that has a single field. */
export const only = <T extends z.ZodMiniType>(key: string, payload: T) =>
  z.pipe(
    z.object({ [key]: payload }),
    z.transform((result) => (result as Record<string, unknown>)[key] as z.output<T>),
  );

export const nothing = z.transform((): void => undefined);
export const workspace = only("workspace", herdrWorkspace);
export const tab = only("tab", herdrTab);
export const pane = only("pane", herdrPane);
export const agent = only("agent", herdrAgent);
