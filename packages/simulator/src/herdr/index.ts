export type { SessionRef } from "./agents.ts";
export { RealHerdr, type RealHerdrOptions } from "./real-herdr.ts";
export { type HerdrOptions, type PaneOptions, SimulatedHerdr, type SimulatedHerdrOptions } from "./simulated-herdr.ts";
export { type AgentOptions, type Placement, SimulatedPane } from "./simulated-pane.ts";
export { startRealAgent } from "./start-real-agent.ts";
export { type HerdrVersion, QUICK_TIMING, REAL_TIMING, type Timing } from "./versions.ts";
