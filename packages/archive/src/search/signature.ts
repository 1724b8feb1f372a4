// A block's signature has a bit for each run of 1 to 4 bytes in its text, as in a Bloom filter. It also has one for each
// run of six bytes that joins two words, which rules out a phrase whose words are each everywhere.

// Single bytes and ASCII pairs have bits of their own. A query that short tests few bits, and if it shared one with a
// common run it would match every block.
const BYTE_BITS = 256;
const PAIR_BITS = 64 * 64;
/** A full block of real text sets about a third of these. More would make the file larger, and fewer a search slower. */
const HASHED_BITS = 7 * 4096;
export const SIGNATURE_BITS = BYTE_BITS + PAIR_BITS + HASHED_BITS;

const LONGEST_RUN = 6;
/** More would rule out few further blocks, and each costs a read in every segment. */
const MOST_PROBES = 24;

const SPACE = 0x20;

/** Whether a run of six bytes has a space in its middle, given its last four. */
function joinsWords(last: number): boolean {
  return last >>> 24 === SPACE || ((last >>> 16) & 0xff) === SPACE;
}

function hashedBit(run: number, seed: number): number {
  const hash = Math.imul(run ^ Math.imul(seed, 0x2c1b3c6d), 0x9e3779b1);
  return BYTE_BITS + PAIR_BITS + (((hash >>> 16) * (HASHED_BITS >> 12)) >> 4);
}

/** Folded text has no lower case, so six bits tell nearly all of its ASCII characters apart. */
function pairBit(last: number): number {
  return last & 0x8080 ? hashedBit(last & 0xffff, 2) : BYTE_BITS + (((last & 0x3f00) >> 2) | (last & 0x3f));
}

/** The bit for a run of `length` bytes, given its last four and the two before them. */
function bitOf(length: number, last: number, earlier: number): number {
  if (length === 1) return last & 0xff;
  if (length === 2) return pairBit(last);
  return hashedBit(length === 3 ? last & 0xffffff : last, length === LONGEST_RUN ? earlier + LONGEST_RUN : length);
}

/** Sets `flag` in the element of `signatures` for each bit of the text's signature. Eight blocks share one array. */
export function sign(text: Uint8Array, signatures: Uint8Array, flag: number): void {
  let last = 0;
  let earlier = 0;
  // biome-ignore-start lint/style/noNonNullAssertion: every index is in range, and this loop runs for each byte indexed
  for (let index = 0; index < text.length; index++) {
    earlier = ((earlier << 8) | (last >>> 24)) & 0xffff;
    last = (last << 8) | text[index]!;
    // This is `bitOf` for each length, written out, which spares the loop a quarter of its time.
    signatures[last & 0xff]! |= flag;
    signatures[pairBit(last)]! |= flag;
    signatures[hashedBit(last & 0xffffff, 3)]! |= flag;
    signatures[hashedBit(last, 4)]! |= flag;
    if (joinsWords(last)) signatures[hashedBit(last, earlier + LONGEST_RUN)]! |= flag;
  }
  // biome-ignore-end lint/style/noNonNullAssertion: the end of that loop
}

/** Bits that are set in the signature of every text that holds `term`. Longer runs, which rule out more, come first. */
export function probesOf(term: Buffer): number[] {
  const probes: number[] = [];
  for (const length of [LONGEST_RUN, 4, 3, 2, 1]) {
    const stride = Math.ceil(term.length / MOST_PROBES);
    for (let end = term.length; end >= length; end -= stride) {
      const lastBytes = Math.min(length, 4);
      const last = term.readUIntBE(end - lastBytes, lastBytes);
      if (length < LONGEST_RUN) probes.push(bitOf(length, last, 0));
      else if (joinsWords(last)) probes.push(bitOf(length, last, term.readUInt16BE(end - LONGEST_RUN)));
    }
  }
  return [...new Set(probes)].slice(0, MOST_PROBES);
}
