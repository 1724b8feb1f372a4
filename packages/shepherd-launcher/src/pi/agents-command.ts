import type { ExtensionAPI, ExtensionUIContext } from "@mariozechner/pi-coding-agent";
import { clip, oneLine } from "@shepherd/base/text";
import { type Context, describeRun, findRun, listRuns, runningDaemon } from "@shepherd/launcher-core";
import { commandHandler, completions } from "@shepherd/shepherd-pi/slash";
import { isFlowId, loadFlows } from "../flows.ts";
import type { GroupWatcher } from "./group-watcher.ts";
import { type RunView, runViewer } from "./viewer.ts";

const MESSAGES_SHOWN = 60;

async function viewOf(context: Context, target: string): Promise<RunView> {
  const run = findRun(context, target);
  const agentId = run.child?.agentId;
  if (!agentId) return { run, messages: [] };
  // The run's own record is enough when the daemon is away or has forgotten the child.
  const agent = await runningDaemon(context.home)
    .read(agentId, { limit: MESSAGES_SHOWN, notices: true })
    .catch(() => undefined);
  return { run, messages: agent?.messages ?? [] };
}

async function pick(context: Context, ui: ExtensionUIContext): Promise<string | undefined> {
  const runs = listRuns(context).reverse();
  if (runs.length === 0) throw new Error("No agent has been started from here yet. Ask Pi to delegate a task.");
  const rows = runs.map(({ name, state, label, task }) =>
    clip(oneLine(`${name} · ${state} · ${label ?? task ?? ""}`), 72),
  );
  return runs[rows.indexOf((await ui.select("Watch an agent", rows)) ?? "")]?.name;
}

export function registerAgentsCommand(pi: ExtensionAPI, watcher: GroupWatcher): void {
  pi.registerCommand("agents", {
    description: "Watch a delegated agent, without spending a turn",
    getArgumentCompletions: (typed) => completions(new Set(watcher.runs.map(({ name }) => name)), typed),
    handler: commandHandler(async (args, ctx) => {
      const { ui } = ctx;
      const context = await watcher.contextOf(ctx);
      const target = args || (await pick(context, ui));
      if (!target) return undefined;
      if (await isFlowId(context.home, target)) {
        const { findFlow, progressOf } = await loadFlows();
        return progressOf(findFlow(context, target));
      }
      const load = () => viewOf(context, target);
      const first = await load();
      const shown = await ui.custom<true>((tui, theme, _keys, done) =>
        runViewer(first, load, { tui, theme, close: () => done(true) }),
      );
      // RPC mode has no screen to draw on.
      return shown ? undefined : describeRun(first.run);
    }),
  });
}
