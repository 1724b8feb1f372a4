import { relative, resolve } from "node:path";
import { Config, listRoles, setTrust } from "@shepherd/launcher-core/settings";
import type { Handlers } from "../commands.ts";
import { tableOf } from "../output.ts";
import type { Shell } from "../shell.ts";

export const handlers = (shell: Shell): Handlers => ({
  roles(flags) {
    const config = new Config(shell);
    const roles = listRoles(config, shell.env);
    shell.print(flags, { roles, warnings: config.warnings }, () => [
      tableOf(roles, {
        role: ({ name }) => name,
        source: ({ source }) => source,
        description: ({ settings, error }) => (error ? "(error)" : settings.description),
      }),
      ...roles.flatMap(({ name, error }) => (error ? [`\n${name}: ${error}`] : [])),
      ...roles.flatMap(({ warnings = [] }) => warnings),
      ...config.warnings,
    ]);
  },

  async trust(flags, [path = "."]) {
    const result = await setTrust(shell.env, resolve(shell.cwd, path), !flags.revoke);
    const { project, trusted, files } = result;
    const approved = files.map((file) => `Approved ${relative(project, file)}`);
    shell.print(flags, result, () => [`${project} is ${trusted ? "now" : "no longer"} trusted.`, ...approved]);
  },
});
