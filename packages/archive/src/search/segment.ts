// A segment is the unit in which the index is written: some blocks and their signatures. It is never changed, only
// replaced. Building one is a pure function, so any thread can do it.
import type { Role } from "@shepherd/protocol";
import { BLOCK_BYTES, packBlock } from "./block.ts";
import { type Moment, newestOf, type SearchEntry } from "./entry.ts";
import { SIGNATURE_BITS, sign } from "./signature.ts";

/** Entries wait in memory until there are this many bytes of them, and then become a segment. */
export const SEGMENT_BYTES = 88 * BLOCK_BYTES;

/** A long text is stored in pieces, since a block much over its size would have a signature that matches anything. */
const PIECE_CHARS = 4096;
/** Pieces overlap by this much, so this much of a query is sure to lie within one of them. */
export const OVERLAP_CHARS = 128;
/** About what an entry takes besides its text. Counting it limits how many short entries a block holds. */
const ENTRY_BYTES = 32;

/** A block's role, and the moment of its newest entry. */
export interface BlockSummary extends Moment {
  role: Role;
}

/** Where a conversation's entries are in a segment. */
export interface Placement {
  conversation: number;
  firstSeq: number;
  lastSeq: number;
  /** Bit n stands for block n. */
  blocks: bigint;
}

export interface Segment {
  blocks: Buffer[];
  summaries: BlockSummary[];
  placements: Placement[];
  /**
   * The signatures, transposed: for each bit of a signature, one slice that says which blocks have it. A search thus
   * reads a few slices instead of every signature. A slice is a big-endian number in which bit n stands for block n.
   */
  slices: Uint8Array;
}

export function sizeOf(entry: SearchEntry): number {
  return Buffer.byteLength(entry.text) + ENTRY_BYTES;
}

export function sliceBytes(blockCount: number): number {
  return Math.ceil(blockCount / 8);
}

export function buildSegment(entries: SearchEntry[]): Segment {
  const groups = groupIntoBlocks(entries);
  const width = sliceBytes(groups.length);
  const slices = new Uint8Array(SIGNATURE_BITS * width);
  const blocks: Buffer[] = [];
  for (let byte = width - 1; byte >= 0; byte--) {
    // This array is small enough to stay in the processor's cache, which `slices` is not.
    const signatures = new Uint8Array(SIGNATURE_BITS);
    for (const [bit, group] of groups.slice(blocks.length, blocks.length + 8).entries()) {
      const { block, text } = packBlock(group);
      sign(text, signatures, 1 << bit);
      blocks.push(block);
    }
    spread(signatures, slices.subarray(byte), width);
  }
  return { blocks, summaries: groups.map(summaryOf), placements: placementsOf(groups), slices };
}

/** Copies each byte of `from` to every `step`th place of `to`. V8 optimises this loop far more cheaply than its caller. */
function spread(from: Uint8Array, to: Uint8Array, step: number): void {
  for (let index = 0; index < from.length; index++) to[index * step] = from[index] ?? 0;
}

/** A search for one role or one conversation then has few blocks to read. */
function groupIntoBlocks(entries: SearchEntry[]): SearchEntry[][] {
  const groups: SearchEntry[][] = [];
  for (const ofRole of Map.groupBy(entries, ({ role }) => role).values()) {
    ofRole.sort((a, b) => a.conversation - b.conversation || a.seq - b.seq);
    let room = 0;
    for (const piece of ofRole.flatMap(piecesOf)) {
      if (room <= 0) {
        groups.push([]);
        room = BLOCK_BYTES;
      }
      groups.at(-1)?.push(piece);
      room -= sizeOf(piece);
    }
  }
  return groups;
}

function piecesOf(entry: SearchEntry): SearchEntry[] {
  if (entry.text.length <= PIECE_CHARS) return [entry];
  const pieces: SearchEntry[] = [];
  for (let start = 0; start + OVERLAP_CHARS < entry.text.length; start += PIECE_CHARS - OVERLAP_CHARS) {
    pieces.push({ ...entry, text: entry.text.slice(start, start + PIECE_CHARS) });
  }
  return pieces;
}

function summaryOf(group: SearchEntry[]): BlockSummary {
  const { role, at, seq } = newestOf(group);
  return { role, at, seq };
}

function placementsOf(groups: SearchEntry[][]): Placement[] {
  const placements = new Map<number, Placement>();
  for (const [block, group] of groups.entries()) {
    const flag = 1n << BigInt(block);
    for (const { conversation, seq } of group) {
      const placement = placements.get(conversation) ?? { conversation, firstSeq: seq, lastSeq: seq, blocks: 0n };
      placement.firstSeq = Math.min(placement.firstSeq, seq);
      placement.lastSeq = Math.max(placement.lastSeq, seq);
      placement.blocks |= flag;
      placements.set(conversation, placement);
    }
  }
  return [...placements.values()];
}
