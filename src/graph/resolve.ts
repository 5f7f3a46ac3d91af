// One round of resolution: every file that is new or stale gets its edges.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Evaluator } from './resolution/evaluator';
import { resolveSites } from './resolution/sites';
import type { Extract } from './store/code-table';
import type { StoredFile } from './store/file-table';
import type { Store } from './store/store';

export interface ResolveOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}

/** How long resolution may keep other requests waiting. */
const SLICE_MS = 25;

/** Gives the number of files resolved. What an aborted round leaves undone, the next one does. */
export async function resolveStale(
  store: Store,
  extract: Extract,
  { signal, onProgress }: ResolveOptions,
): Promise<number> {
  const stale = [...store.files.byId.values()].filter(({ id }) => !store.resolutions.isCurrent(id));
  if (stale.length > 0) await store.codes.loadPreludes(store.files.samples(), extract);
  const evaluator = new Evaluator(store);
  let sliceEnd = performance.now() + SLICE_MS;
  for (const [done, file] of stale.entries()) {
    signal?.throwIfAborted();
    resolveFile(store, evaluator, file);
    if (performance.now() < sliceEnd) continue;
    onProgress?.(done + 1, stale.length);
    await nextTurn();
    sliceEnd = performance.now() + SLICE_MS;
  }
  store.database.createIndexes();
  store.codes.trim();
  return stale.length;
}

function resolveFile(store: Store, evaluator: Evaluator, file: StoredFile): void {
  const { code, isKept } = store.codes.lend(file, (own) => {
    const { result, dependencies } = evaluator.memo.track(() => resolveSites(evaluator, own));
    store.putResolution(file, result, dependencies);
  });
  if (!isKept) evaluator.forget(code);
}
