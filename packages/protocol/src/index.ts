// These load zod, so a program that must start fast imports only their types.

export * from "./activity.ts";
export * from "./history.ts";
export * from "./hosts.ts";
export * from "./notify.ts";
export * from "./records.ts";
export * from "./routes.ts";
export * from "./scope.ts";
export * from "./usage.ts";
