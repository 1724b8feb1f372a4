// These load zod. A program that must start fast takes types from here, and values from `@shepherd/protocol/<file>`.
export * from "./agent-homes.ts";
export * from "./bell.ts";
export * from "./client.ts";
export * from "./duration.ts";
export * from "./environment.ts";
export * from "./errors.ts";
export * from "./nearest.ts";
export * from "./paths.ts";
export * from "./process-stat.ts";
export * from "./quantities.ts";
export * from "./reconnect.ts";
export * from "./records.ts";
export * from "./release.ts";
export * from "./routes.ts";
export * from "./scope.ts";
export * from "./sidebar.ts";
export * from "./text.ts";
