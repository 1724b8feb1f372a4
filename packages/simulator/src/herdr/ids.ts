const DIGITS = "123456789ABCDEFGHJKMNPQRSTVWXYZ0";

/** Herdr counts in bijective base 32: the tenth is `A`, the 33rd `11`. */
export function publicNumber(value: number): string {
  if (value === 0) return "";
  return publicNumber(Math.floor((value - 1) / DIGITS.length)) + DIGITS[(value - 1) % DIGITS.length];
}

let terminals = 0;

export function newTerminalId(): string {
  return `term_${(Date.now() * 1000).toString(16)}${(++terminals).toString(16)}`;
}
