// The config, roles and trust, which need no Herdr and no caller.
export { CONFIG_FILE, Config, expandHome, type SourceFile } from "./settings/config.ts";
export { LAUNCHABLE, LAUNCHABLE_NAMES, type LaunchableKind, rankedKinds } from "./settings/kinds.ts";
export { Project, readSettings } from "./settings/project.ts";
export { listRoles } from "./settings/resolve.ts";
export { loadRoles, type Role } from "./settings/roles.ts";
export { ConfigFile, type Profile, RunRequest } from "./settings/schemas.ts";
export { skillText } from "./settings/skills.ts";
export { setTrust } from "./settings/trust.ts";
export { LIST_KNOWN_KEYS, parseYaml } from "./settings/yaml.ts";
