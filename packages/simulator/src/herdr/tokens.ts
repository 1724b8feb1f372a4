import { refuse } from "./refusal.ts";

const MAX_KEYS_PER_CALL = 16;
const MAX_KEYS = 32;
const MAX_SEQUENCED_SOURCES = 32;
const MAX_VALUE_CODE_POINTS = 80;
const MAX_TTL_MS = 86_400_000;

export interface TokenReport {
  source: string;
  tokens?: Record<string, string | null> | undefined;
  ttl_ms?: number | undefined;
  seq?: number | undefined;
}

/** A control character is deleted, not spaced, so a newline joins the words around it. */
export function normaliseText(text: string | null | undefined): string | undefined {
  const visible = [...(text ?? "").trim().replace(/\p{Cc}/gu, "")];
  return visible.slice(0, MAX_VALUE_CODE_POINTS).join("").trim() || undefined;
}

/** The metadata tokens of one pane or workspace. All sources share the keys. */
export class Tokens {
  readonly #held = new Map<string, { value: string; expiresAt: number }>();
  readonly #sequences = new Map<string, number>();

  get values(): Record<string, string> | undefined {
    if (this.#held.size === 0) return undefined;
    return Object.fromEntries([...this.#held].map(([key, { value }]) => [key, value]));
  }

  /** Returns `stale` for an old `seq`. Renewing a TTL counts as a change. */
  apply({ source, tokens = {}, ttl_ms, seq }: TokenReport): "changed" | "same" | "stale" {
    const keys = Object.keys(tokens);
    if (!/^[A-Za-z0-9:._-]{1,80}$/.test(source.trim())) refuse("invalid_metadata_source", "invalid metadata source");
    if (keys.length > MAX_KEYS_PER_CALL || !keys.every((key) => /^[\w-]{1,32}$/.test(key))) {
      refuse("invalid_metadata_token", "too many tokens, or an invalid key");
    }
    if (ttl_ms !== undefined && (ttl_ms < 1 || ttl_ms > MAX_TTL_MS)) refuse("invalid_metadata_ttl", "ttl out of range");
    if (seq !== undefined && seq <= (this.#sequences.get(source) ?? -1)) return "stale";

    const kept = [...this.#held.keys()].filter((key) => !keys.includes(key));
    if (kept.length + keys.filter((key) => normaliseText(tokens[key])).length > MAX_KEYS) {
      refuse("metadata_token_limit", `at most ${MAX_KEYS} tokens can be held`);
    }
    if (seq !== undefined) {
      if (!this.#sequences.has(source) && this.#sequences.size === MAX_SEQUENCED_SOURCES) {
        refuse("metadata_sequence_source_limit", "too many sequenced sources");
      }
      this.#sequences.set(source, seq);
    }

    const expiresAt = Date.now() + (ttl_ms ?? Number.POSITIVE_INFINITY);
    const changes = keys.map((key) => this.#put(key, normaliseText(tokens[key]), expiresAt));
    return changes.includes(true) ? "changed" : "same";
  }

  /** Returns whether any token was dropped. */
  expire(now: number): boolean {
    const before = this.#held.size;
    for (const [key, { expiresAt }] of this.#held) if (expiresAt <= now) this.#held.delete(key);
    return this.#held.size < before;
  }

  #put(key: string, value: string | undefined, expiresAt: number): boolean {
    if (value === undefined) return this.#held.delete(key);
    const before = this.#held.get(key);
    this.#held.set(key, { value, expiresAt });
    return before?.value !== value || before.expiresAt !== expiresAt;
  }
}
