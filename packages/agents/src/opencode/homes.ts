import { join } from "node:path";
import type { AgentDescriptor, Homes } from "../descriptor.ts";
import { folderBefore, homesAt } from "../shared/homes.ts";
import type { Product } from "./product.ts";

export function homesOf(kind: string, databaseVariable: string): Homes {
  const dataHomes = homesAt("XDG_DATA_HOME", ".local/share", ["XDG_STATE_HOME", databaseVariable]);
  return {
    ...dataHomes,
    rootOf(env) {
      const data = dataHomes.rootOf(env);
      return data && join(data, kind);
    },
  };
}

/** The parts of a descriptor that follow from where the product keeps its sessions. */
export function storageOf({ kind, homes, databaseVariable }: Product) {
  return {
    kind,
    homes,
    capabilities: { sharedDatabase: true },
    logIdentity: ({ path, sessionId }) => (path.endsWith(".json") ? path : `${path}#${sessionId}`),
    resume: ({ path, sessionId }) => ({
      command: [kind, "--session", sessionId],
      account: folderBefore(path, new RegExp(`/${kind}/(storage/session/[^/]+/)?[^/]+$`)),
      env: path.endsWith(".json") || path.endsWith(`/${kind}/${kind}.db`) ? undefined : { [databaseVariable]: path },
    }),
  } satisfies Partial<AgentDescriptor>;
}

export const OPENCODE: Product = {
  kind: "opencode",
  homes: homesOf("opencode", "OPENCODE_DB"),
  databaseVariable: "OPENCODE_DB",
  titlePrefix: "OC | ",
  bareTitle: "OpenCode",
};
