// Runs one round of resolution, in which every file that is new or stale gets its edges. A file is stale if something
// that it read when it was last resolved has changed. `resolution/evaluator.ts` explains how one reference is resolved.
// The edges that frameworks make are then brought up to date, as `wiring/update.ts` explains.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { compareText } from '../base/compare-text';
import { messageOf } from '../base/errors';
import { counted } from '../base/plural';
import { Evaluator } from './resolution/evaluator';
import { resolveSites, unresolvedSites, type Resolution } from './resolution/sites';
import type { Extract } from './store/code-table';
import type { StoredFile } from './store/file-table';
import type { Store } from './store/store';
import { currentRulebook, filesToRead, joinWiring, readWiring, wiringOf, type WorkspaceWiring } from './wiring/update';

export interface ResolveOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}

export interface ResolutionRound {
  /** How many files were resolved. */
  count: number;
  /** A warning that names the files whose resolution threw an error, if any did. */
  warnings: string[];
  /** Undefined if nothing had changed. */
  wiring: WorkspaceWiring | undefined;
}

/** How many milliseconds resolution may run before it lets other requests be served. */
const SLICE_MS = 25;

/** If a round is aborted, the next one does the rest. A file whose resolution threw is tried again in every round. */
export async function resolveStale(
  store: Store,
  extract: Extract,
  { signal, onProgress }: ResolveOptions,
): Promise<ResolutionRound> {
  const stale = [...store.files.byId.values()].filter(({ id }) => !store.resolutions.isCurrent(id));
  if (stale.length === 0 && store.wiring.isJoined) return { count: 0, warnings: [], wiring: undefined };
  await store.codes.loadPreludes(store.files.onePerLanguage(), extract);
  const evaluator = new Evaluator(store);
  const [unresolved, unwired] = [new Map<string, string>(), new Map<string, string>()];
  await inSlices(stale, { signal, onProgress }, (file) => resolveFile(store, evaluator, file, unresolved));
  store.database.createIndexes();

  const rulebook = currentRulebook(store, evaluator);
  await inSlices(filesToRead(store, rulebook), { signal }, (file) => {
    try {
      readWiring(store, evaluator, rulebook, file);
    } catch (error) {
      unwired.set(file.record.path, messageOf(error));
    }
  });
  const wiring = wiringOf(store);
  joinWiring(store, evaluator, wiring);
  store.codes.trim();
  const warnings = [
    ...warningsOf(unresolved, 'the targets of its references'),
    ...warningsOf(unwired, 'its routes and requests'),
  ];
  return { count: stale.length, warnings, wiring };
}

async function inSlices(
  files: StoredFile[],
  { signal, onProgress }: ResolveOptions,
  work: (file: StoredFile) => void,
): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const [done, file] of files.entries()) {
    signal?.throwIfAborted();
    work(file);
    if (performance.now() < sliceEnd) continue;
    onProgress?.(done + 1, files.length);
    await nextTurn();
    sliceEnd = performance.now() + SLICE_MS;
  }
}

function resolveFile(store: Store, evaluator: Evaluator, file: StoredFile, failures: Map<string, string>): void {
  const { code, isKept } = store.codes.lend(file, (own) => {
    let tracked: { result: Resolution; dependencies?: Int32Array };
    try {
      tracked = evaluator.memo.track(() => resolveSites(evaluator, own));
    } catch (error) {
      failures.set(own.path, messageOf(error));
      tracked = { result: unresolvedSites(own) };
    }
    store.putResolution(file, tracked.result, tracked.dependencies);
  });
  if (!isKept) evaluator.forget(code);
}

/** One cause usually fails many files, so only the first file is named. */
function warningsOf(failures: Map<string, string>, lost: string): string[] {
  const [first, ...others] = [...failures.keys()].sort(compareText);
  if (first === undefined) return [];
  const more = others.length > 0 ? ` The same goes for ${counted(others.length, 'other file')}.` : '';
  return [`${first} could not be resolved (${failures.get(first)}), so ${lost} are unknown.${more}`];
}
