import type { ExtensionAPI, ExtensionUIContext } from "@mariozechner/pi-coding-agent";
import { clip, oneLine } from "@shepherd/base/text";
import { call } from "@shepherd/client/client";
import { socketPathOf } from "@shepherd/client/environment";
import type { Context } from "@shepherd/launcher-core/actions/context";
import { findRun, listRuns } from "@shepherd/launcher-core/actions/find";
import { EVERYWHERE } from "@shepherd/launcher-core/clients/daemon";
import { reportOf } from "@shepherd/launcher-core/rules/describe";
import { progressOf } from "@shepherd/launcher-flows/view";
import { answering, completions } from "@shepherd/shepherd-pi/slash";
import type { Family } from "./group-watcher.ts";
import { flowWithId } from "./tools/tool.ts";
import { type RunView, runViewer } from "./viewer.ts";

const MESSAGES_SHOWN = 60;

async function viewOf(context: Context, target: string): Promise<RunView> {
  const run = findRun(context, target);
  const agentId = run.child?.agentId;
  if (!agentId) return { run, messages: [] };
  const request = { scope: EVERYWHERE, target: agentId, limit: MESSAGES_SHOWN, notices: true };
  // The run's own record is enough when the daemon is away or has forgotten the child.
  const read = await call("agent/read", request, { socketPath: socketPathOf(context.home) }).catch(() => undefined);
  return { run, messages: read?.agent.messages ?? [] };
}

async function pick(context: Context, ui: ExtensionUIContext): Promise<string | undefined> {
  const runs = listRuns(context).reverse();
  if (runs.length === 0) throw new Error("No agent has been started from here yet. Ask Pi to delegate a task.");
  const rows = runs.map(({ name, state, label, task }) =>
    clip(oneLine(`${name} · ${state} · ${label ?? task ?? ""}`), 72),
  );
  return runs[rows.indexOf((await ui.select("Watch an agent", rows)) ?? "")]?.name;
}

export function registerAgentsCommand(pi: ExtensionAPI, family: Family): void {
  pi.registerCommand("agents", {
    description: "Watch a delegated agent, without spending a turn",
    getArgumentCompletions: (typed) => completions(new Set(family.runs.map(({ name }) => name)), typed),
    handler: answering(async (args, { cwd, ui }) => {
      const context = await family.contextAt(cwd);
      const target = args || (await pick(context, ui));
      if (!target) return undefined;
      const flow = flowWithId(context, target);
      if (flow) return progressOf(flow);
      const load = () => viewOf(context, target);
      const first = await load();
      const shown = await ui.custom<true>((tui, theme, _keys, done) =>
        runViewer(first, load, { tui, theme, close: () => done(true) }),
      );
      // RPC mode has no screen to draw on.
      return shown ? undefined : reportOf(first.run);
    }),
  });
}
