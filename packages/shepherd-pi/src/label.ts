const KIND_TITLES = new Map([
  ["claude", "Claude"],
  ["codex", "Codex"],
  ["gemini", "Gemini"],
  ["opencode", "OpenCode"],
  ["pi", "Pi"],
]);
/** Gives `reviewer · Codex` for a named agent, and `Codex` for one without a name. */
export function agentLabel(name: string | null | undefined, kind: string): string {
  const title = KIND_TITLES.get(kind) ?? kind.charAt(0).toUpperCase() + kind.slice(1);
  return name ? `${name} · ${title}` : title;
}
