/** `compute`, run at most once for each key. */
export function memoized<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, [Value]>();
  return (key) => {
    const entry = known.get(key) ?? [compute(key)];
    known.set(key, entry);
    return entry[0];
  };
}
