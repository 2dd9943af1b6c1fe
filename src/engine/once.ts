/** Does `work` once for each object, and keeps the result for as long as that object lasts. */
export function oncePer<Key extends object, Rest extends unknown[], T>(
  work: (key: Key, ...rest: Rest) => T,
): (key: Key, ...rest: Rest) => T {
  const known = new WeakMap<Key, T>();
  return (key, ...rest) => {
    const value = known.get(key) ?? work(key, ...rest);
    known.set(key, value);
    return value;
  };
}
