// These load zod. A program that must start fast takes types from here, and values from `@shepherd/protocol/<file>`.
export * from "./agent-state.ts";
export * from "./records.ts";
export * from "./routes.ts";
export * from "./scope.ts";
export * from "./sidebar.ts";
