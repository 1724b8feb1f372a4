/** A place in the table of events: event `from` is the next to be sent, less its messages up to `seq`. */
export interface Cursor {
  from: number;
  seq: number;
}

export function formatCursor({ from, seq }: Cursor): string {
  return `${from}.${seq}`;
}

/** The request's schema has checked the form. */
export function parseCursor(text: string): Cursor {
  const [from = 0, seq = 0] = text.split(".").map(Number);
  return { from, seq };
}
