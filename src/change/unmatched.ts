// Compares what a file has after a change with what it had before, where the same thing may occur several times.

/** The items that no old key stands for, and the old keys that are left over. Each key stands for one item. */
export function unmatched<Item>(
  oldKeys: readonly string[],
  items: readonly Item[],
  keyOf: (item: Item) => string,
): { added: Item[]; lost: string[] } {
  const added: Item[] = [];
  const lost = [...oldKeys];
  for (const item of items) {
    const match = lost.indexOf(keyOf(item));
    if (match < 0) added.push(item);
    else lost.splice(match, 1);
  }
  return { added, lost };
}
