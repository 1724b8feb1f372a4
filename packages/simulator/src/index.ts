export { type FillOptions, fill } from "./agents/fill.ts";
export { FORMATS, ScriptedAgent, type ScriptedAgentOptions, type Written } from "./agents/scripted-agent.ts";
export { bareEnvironment, Child, type Environment, type Finished } from "./child.ts";
export { mergeJsonFile, scratchDirectory, writeText } from "./files.ts";
export * from "./herdr/index.ts";
export { KINDS, type Kind } from "./kinds.ts";
export { Hold } from "./model/hold.ts";
export { inOrder, type ModelRequest, type Reply, type Script } from "./model/script.ts";
export { SCRIPTED_TITLE, ScriptedModel } from "./model/scripted-model.ts";
export { Random } from "./random.ts";
export { installAgent, OPTIONAL_AGENTS, REAL_AGENTS, REAL_PIS } from "./real/install.ts";
export { assertLoopbackOnly } from "./real/isolation.ts";
export { Keyboard } from "./real/keyboard.ts";
export { type RealAgent, type RealAgentOptions, realAgent } from "./real/real-agent.ts";
export { until } from "./until.ts";
export { PaneAgent } from "./world/pane-agent.ts";
export {
  type AddAgentOptions,
  BUILT_CLI,
  BUILT_LAUNCHER,
  type RunOptions,
  World,
  type WorldOptions,
} from "./world/world.ts";
