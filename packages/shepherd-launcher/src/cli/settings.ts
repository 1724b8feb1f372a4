import { relative, resolve } from "node:path";
import { Config, listRoles, setTrust } from "@shepherd/launcher-core/settings";
import type { Handlers } from "./commands.ts";
import { print, tableOf } from "./output.ts";

export const settingsHandlers: Handlers = {
  roles(flags) {
    const config = new Config({ env: process.env, cwd: process.cwd() });
    const roles = listRoles(config, process.env);
    print(flags, { roles, warnings: config.warnings }, () => [
      tableOf(roles, {
        role: ({ name }) => name,
        source: ({ source }) => source,
        description: ({ settings, error }) => (error ? "(error)" : settings.description),
      }),
      ...roles.flatMap(({ name, error }) => (error ? [`\n${name}: ${error}`] : [])),
      ...config.warnings,
    ]);
  },

  async trust(flags, [path = "."]) {
    const result = await setTrust(process.env, resolve(path), !flags.revoke);
    const { project, trusted, files } = result;
    const approved = files.map((file) => `Approved ${relative(project, file)}`);
    print(flags, result, () => [`${project} is ${trusted ? "now" : "no longer"} trusted.`, ...approved]);
  },
};
