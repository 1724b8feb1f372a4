/** Gives `reviewer · Codex` for a named agent, and `Codex` for one without a name. `kindLabel` is the descriptor's. */
export function agentLabel(name: string | null | undefined, kindLabel: string): string {
  return name ? `${name} · ${kindLabel}` : kindLabel;
}
