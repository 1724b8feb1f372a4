import type { Profile } from "../profile.ts";
import { profile as opencode } from "./opencode.ts";

export const profile: Profile = {
  ...opencode,
  releases: { kilo: { package: "@kilocode/cli", version: "7.7.7", ignoreScripts: true } },
  isOptional: true,
  configure(options) {
    const variables = Object.entries(opencode.configure(options));
    return {
      ...Object.fromEntries(variables.map(([name, value]) => [name.replace("OPENCODE_", "KILO_"), value])),
      KILO_TELEMETRY_LEVEL: "off",
      KILO_DISABLE_SESSION_INGEST: "1",
    };
  },
  logs: { ...opencode.logs, files: ".local/share/kilo/kilo.db" },
};
