import type { ModelChoice } from "@shepherd/agents/shared/launch/launch";
import type { AgentChoice, Spec } from "../records/spec.ts";
import { findKind } from "../settings/kinds.ts";
import type { Context } from "./context.ts";

/** The caller's model, as its extension has told it or else as its log shows it. */
async function callerModel({ self, daemon, env }: Context): Promise<ModelChoice | undefined> {
  const launch = findKind(self.kind);
  if (self.uses || !launch?.modelInUse) return self.uses;
  const found = await daemon.agentIn(self.socketPath, self.pane.paneId);
  const { sessionId, source } = found ? (await daemon.agent(found.id)).history : {};
  return sessionId && source ? launch.modelInUse({ sessionId, log: source }, env) : undefined;
}

/** Gives the caller's model and thinking level to each agent of its kind for which no model was chosen. */
export async function withCallerModel(context: Context, spec: Spec): Promise<Spec> {
  // A profile's arguments and variables may choose a model, or a provider that lacks the caller's.
  const inherits = ({ kind, model, args, env }: AgentChoice) =>
    kind === context.self.kind &&
    model === null &&
    args.length === 0 &&
    Object.entries(env).every(([name, value]) => context.env[name] === value);
  if (spec.resume || !spec.candidates.some(inherits)) return spec;
  // A log that cannot be read is no reason to refuse the run, which then has the agent's own default.
  const used = await callerModel(context).catch(() => undefined);
  if (!used) return spec;
  const inherited = (choice: AgentChoice) => ({
    ...choice,
    model: used.model,
    thinking: choice.thinking ?? used.thinking ?? null,
  });
  return { ...spec, candidates: spec.candidates.map((choice) => (inherits(choice) ? inherited(choice) : choice)) };
}
