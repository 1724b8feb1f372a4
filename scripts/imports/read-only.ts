// Who may do what to Herdr: the launcher anything, the board and the plugin focus a pane, and the rest only read.
import { type Import, importsRunBy, packageOf } from "./graph.ts";

const HERDR = "packages/herdr/src/";
const MAY_CONTROL = /^(herdr|simulator|shepherd-launcher|launcher-\w+)$/;
const CONTROLLER = /^packages\/herdr\/src\/controller/;
/** These can send Herdr any method. */
const TRANSPORT = [`${HERDR}request.ts`, `${HERDR}exchange.ts`];
const FOCUS = `${HERDR}focus.ts`;
const BOARD = "packages/cli/src/top/";

export const PLUGIN = "packages/shepherd-herdr-plugin/";
const PLUGIN_METHODS = ["agent.view.set", "agent.view.clear", "notification.show"];
const PLUGIN_FOCUS = { method: "agent.focus", file: `${PLUGIN}src/next.ts` };

/** It follows imports through other files, so that nothing gets its way by a re-export. */
export function checkReadOnly(imports: Import[]): string[] {
  const reached = new Map<string, string[]>();
  const reach = (file: string) => {
    if (!reached.has(file)) reached.set(file, [file, ...importsRunBy(file, imports).flatMap(({ to }) => to ?? [])]);
    return reached.get(file) ?? [];
  };
  return imports.flatMap(({ from, to }) => {
    const own = packageOf(from);
    if (!to || MAY_CONTROL.test(own)) return [];
    // A fault is reported only where an import enters Herdr's package or the board.
    if (!to.startsWith(HERDR) && !(to.startsWith(BOARD) && !from.startsWith(BOARD))) return [];
    if (TRANSPORT.includes(to) || reach(to).some((file) => CONTROLLER.test(file)))
      return `${from} imports Herdr's controller, but ${own} is read-only.`;
    if (!from.startsWith(BOARD) && reach(to).includes(FOCUS))
      return `${from} could focus a pane through ${to}, which only the board may do.`;
    return [];
  });
}

/** The plugin imports nothing and has its own socket client, so its calls are checked in place of its imports. */
export function checkPluginCalls(file: string, source: string): string[] {
  const allowed = [...PLUGIN_METHODS, ...(file === PLUGIN_FOCUS.file ? [PLUGIN_FOCUS.method] : [])];
  const methods = Array.from(source.matchAll(/(?<!function )\bcallHerdr\(\s*([^,]*)/g), ([, method = ""]) => method);
  return methods
    .filter((method) => !allowed.some((name) => method === `"${name}"`))
    .map((method) => `${file} calls Herdr's ${method}, which the plugin may not do there.`);
}
