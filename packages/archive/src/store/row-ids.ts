/**
 * A message's row id is its conversation's number times this, plus its `seq`. Each table is therefore in order by
 * conversation, with no second index.
 */
export const ID_SPAN = 2 ** 32;

/** The row id that comes just before a conversation's first. */
export function baseOf(conversation: number): number {
  return conversation * ID_SPAN;
}
