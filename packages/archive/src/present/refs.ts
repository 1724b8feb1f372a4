const REF = /^([0-9a-z]{9})-([0-9a-z]{1,7})$/;

/** Names one message for good: its conversation's id, and its `seq` there. */
export function refOf(key: string, seq: number): string {
  return `${key}-${seq.toString(36)}`;
}

export function parseRef(ref: string): { key: string; seq: number } | null {
  const [, key, seq] = REF.exec(ref.trim()) ?? [];
  return key && seq ? { key, seq: Number.parseInt(seq, 36) } : null;
}
