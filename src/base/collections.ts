// Groups the items of a list by a key.

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/**
 * Returns a function that finds the items of a list that have a given key. A list is grouped at its first look-up and
 * the groups are cached until the list is freed, so the list must never change.
 */
export function indexBy<T>(keyOf: (item: T) => string): (list: readonly T[], key: string) => readonly T[] {
  const indexes = new WeakMap<readonly T[], Map<string, T[]>>();
  return (list, key) => {
    let index = indexes.get(list);
    if (!index) indexes.set(list, (index = groupBy(list, keyOf)));
    return index.get(key) ?? [];
  };
}

export function sumOf(numbers: Iterable<number>): number {
  let sum = 0;
  for (const number of numbers) sum += number;
  return sum;
}
