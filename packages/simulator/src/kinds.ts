export const KINDS = ["claude", "codex", "gemini", "opencode", "pi"] as const;
export type Kind = (typeof KINDS)[number];
