export { resumeFlow, startFlow, stopFlow } from "./actions.ts";
export { listRecipes } from "./catalog.ts";
export { placedStepsOf } from "./definition.ts";
export { FlowRequest, prepareFlow } from "./prepare.ts";
export { type Flow, isOpen } from "./records.ts";
export { findFlow, flowExists, listFlows, readAnswer } from "./store.ts";
export { progressOf, statusOf, summaryOf, titleOf } from "./view.ts";
export { waitForRunsAndFlows } from "./wait.ts";
