// Checks many renames at once, because a check is slow, and halves a batch that fails.

/**
 * Returns each rename that fails by itself, with its `fault`. `tryBatch(renames)` writes them, checks the result and
 * undoes them. It returns those that it has `written`, and a `fault` if the check failed.
 */
export async function failingAmong(renames, tryBatch) {
  if (renames.length === 0) return [];
  const { written, fault } = await tryBatch(renames);
  if (written.length === 0) throw new Error(`${renames[0].id} was not written, although it went through by itself.`);
  // An earlier rename of the batch may have changed a symbol's id. Such a one is checked in a later batch.
  const postponed = renames.filter((each) => !written.includes(each));
  const half = written.length >> 1;
  const failing = fault && half === 0 ? [{ ...written[0], fault }] : [];
  const halves = fault && half > 0 ? [written.slice(0, half), written.slice(half)] : [];
  for (const batch of [postponed, ...halves]) failing.push(...(await failingAmong(batch, tryBatch)));
  return failing;
}
