/** The first `most` items, followed by a count of the rest if there are more. */
export function abridged(items: string[], most: number): string[] {
  return items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : items;
}
