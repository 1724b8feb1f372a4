/**
 * The form in which text is compared: one letter case, one width, one way to write an accent. It ends in upper case
 * because lower case depends on context (Greek has a final sigma), and drops the dot of the Turkish capital I.
 */
export function fold(text: string): string {
  if (Buffer.byteLength(text) === text.length) return text.toUpperCase();
  return text.normalize("NFKC").toLowerCase().toUpperCase().replaceAll("I\u0307", "I").normalize("NFC");
}

// All that may change length when folded: a letter with its marks (or a Hangul syllable in parts), or any non-ASCII.
const CLUSTERS = /.[\p{M}\uff9e\uff9f\u1160-\u11ff]+|\P{ASCII}/gsu;

/** Turns rising offsets in `fold(text)` into offsets in `text`. One that falls inside a character moves to its `side`. */
export function unfolder(text: string): (offset: number, side: "start" | "end") => number {
  const clusters = text.matchAll(CLUSTERS);
  let cluster = clusters.next().value;
  let growth = 0;
  return (offset, side) => {
    while (cluster && cluster.index + growth < offset) {
      const { 0: characters, index } = cluster;
      const foldedLength = fold(characters).length;
      if (index + growth + foldedLength > offset) return side === "start" ? index : index + characters.length;
      growth += foldedLength - characters.length;
      cluster = clusters.next().value;
    }
    return offset - growth;
  };
}
