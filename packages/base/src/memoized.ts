/** `compute`, run once for each key. It starts afresh whenever it holds `most` results. */
export function memoized<Key, Value>(compute: (key: Key) => Value, most = Infinity): (key: Key) => Value {
  const known = new Map<Key, [Value]>();
  return (key) => {
    const entry = known.get(key);
    if (entry) return entry[0];
    const value = compute(key);
    if (known.size >= most) known.clear();
    known.set(key, [value]);
    return value;
  };
}
