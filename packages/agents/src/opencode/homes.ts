import { join } from "node:path";
import type { Homes } from "../descriptor.ts";
import { homesAt } from "../shared/homes.ts";

const dataHomes = homesAt("XDG_DATA_HOME", ".local/share", ["XDG_STATE_HOME", "OPENCODE_DB"]);

export const homes: Homes = {
  ...dataHomes,
  rootOf(env) {
    const data = dataHomes.rootOf(env);
    return data && join(data, "opencode");
  },
};
