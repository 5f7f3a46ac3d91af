// Brings the graph's files into line with what a scan found, and parses only those that differ.
import { enforceLimit } from '../base/limits';
import { pacer } from '../base/pace';
import type { LoadedConfig } from '../config/config';
import type { Graph } from '../graph/graph';
import { LEFT_OUT } from '../graph/model';
import { languageOf, probeSizeOf } from '../languages/registry';
import { textFormatOf } from '../languages/text-formats';
import { MEGABYTE } from '../workspace/files';
import { globMatcher } from '../workspace/globs';
import { folderOf } from '../workspace/paths';
import type { ScannedFile } from '../workspace/scan';
import type { Job, JobResult } from './jobs';
import { languageOfFile } from './probe';
import type { WorkerPool } from './worker-pool';

/**
 * How thoroughly a file is checked, from least to most. `stamp` reads it only if its size or times have changed.
 * `content` always reads it, and parses it if its hash has changed. `parse` always parses it.
 */
const CHECKS = ['stamp', 'content', 'parse'] as const;
export type CheckLevel = (typeof CHECKS)[number];

/**
 * The paths to check, where '' is the whole workspace. The level given for '' applies to every file. The level given
 * for any other folder does not apply to the files in it.
 */
export type ChecksByPath = Map<string, CheckLevel>;

/**
 * What an update did with a file. A `touched` file has new times but the same content. A `noted` file is new or changed
 * but is not parsed, because it is no source file or was skipped.
 */
export type FileUpdate = 'parsed' | 'touched' | 'noted' | 'removed';

export interface Reconciliation {
  root: string;
  graph: Graph;
  pool: WorkerPool;
  config: LoadedConfig;
  checks: ChecksByPath;
  /** The files that the scan found at or below the paths of `checks`. */
  found: Map<string, ScannedFile>;
  onProgress: (done: number, total: number) => void;
  onChange: (file: string, change: FileUpdate) => void;
}

export async function reconcile(work: Reconciliation): Promise<void> {
  const { root, graph, pool, config, checks, found } = work;
  const isIncluded = inclusionFilter(config);
  const sources = await sourcesAmong(work, isIncluded);
  const pace = pacer();
  const gone = deletedFiles(work);
  enforceLimit(config.limits, 'max_files', 'The number of source files', countSources(work, [...sources], gone));

  for (const file of gone) {
    graph.remove(file);
    work.onChange(file, 'removed');
    await pace();
  }

  const maxBytes = config.limits.max_file_size_mb * MEGABYTE;
  const timeLimitMs = config.limits.max_parse_seconds * 1000;
  const jobs: { job: Job; stamp: string }[] = [];
  for (const [path, scanned] of found) {
    await pace();
    if (scanned.unreadable || !sources.has(path)) {
      // A file that is left out was not looked into, and must be if the config comes to include it.
      recordUnparsedFile(work, path, isIncluded(path) ? scanned.stamp : LEFT_OUT + scanned.stamp, scanned.unreadable);
      continue;
    }
    // Whether a file is skipped depends on the limits too, so new limits count as a change of the file.
    const stamp = `${scanned.stamp}:${maxBytes}:${timeLimitMs}`;
    const check = stricterCheck(checks.get(''), checks.get(path));
    const knownHash = check === 'parse' ? undefined : graph.file(path)?.hash;
    if (needsReading(work, path, stamp, check))
      jobs.push({ job: { root, path, maxBytes, timeLimitMs, knownHash }, stamp });
  }

  let done = 0;
  const outcomes = await Promise.allSettled(
    jobs.map(async ({ job, stamp }) => {
      storeResult(work, job.path, stamp, await pool.run(job));
      work.onProgress(++done, jobs.length);
    }),
  );
  // An error is thrown only after all jobs have ended, or the others would write to the graph in the next update.
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

export function stricterCheck(a: CheckLevel = 'stamp', b: CheckLevel = 'stamp'): CheckLevel {
  return CHECKS.indexOf(a) > CHECKS.indexOf(b) ? a : b;
}

/** Makes the test of whether `analysis.include_patterns` lets a source file into the index. */
export function inclusionFilter({ values }: LoadedConfig): (file: string) => boolean {
  const patterns = values.analysis.include_patterns;
  // If all patterns are negated, they are exceptions from including everything.
  const isIncluded = globMatcher(patterns.every((glob) => glob.startsWith('!')) ? ['**', ...patterns] : patterns);
  return (file) => patterns.length === 0 || isIncluded(file);
}

async function sourcesAmong(work: Reconciliation, isIncluded: (file: string) => boolean): Promise<Set<string>> {
  const pace = pacer();
  const sources = new Set<string>();
  for (const [path, { stamp }] of work.found) {
    await pace();
    if (isIncluded(path) && isSource(work, path, stamp)) sources.add(path);
  }
  return sources;
}

/** A file whose content decides is opened only if it may have changed since that was last seen. */
function isSource({ root, graph, checks }: Reconciliation, path: string, stamp: string): boolean {
  if (languageOf(path)) return true;
  if (probeSizeOf(path) === 0) return false;
  if (stricterCheck(checks.get(''), checks.get(path)) === 'stamp') {
    const known = (graph.file(path) ?? graph.otherFile(path))?.stamp;
    // The stamp of a source file, even of a skipped one, has the limits after it.
    if (known === stamp || known?.startsWith(`${stamp}:`)) return known !== stamp;
  }
  return languageOfFile(root, path) !== undefined;
}

function deletedFiles({ graph, checks, found }: Reconciliation): string[] {
  // The common case, a save, need not look through every file.
  if ([...checks.keys()].every((path) => found.has(path) && graph.file(path))) return [];
  const wasChecked = (path: string): boolean => checks.has(path) || (path !== '' && wasChecked(folderOf(path)));
  return [...graph.files(), ...graph.otherFiles()]
    .map(({ path }) => path)
    .filter((path) => !found.has(path) && wasChecked(path));
}

/**
 * Counts the source files that there will be after this update. A partial update that adds none gives 0, because it
 * cannot exceed the limit on their number.
 */
function countSources({ graph, checks }: Reconciliation, sources: string[], gone: string[]): number {
  if (checks.has('')) return sources.length;
  const added = sources.filter((path) => !graph.file(path)).length;
  return added && graph.fileCount + added - gone.filter((path) => graph.file(path)).length;
}

function needsReading({ graph, checks }: Reconciliation, path: string, stamp: string, check: CheckLevel): boolean {
  const indexed = graph.file(path);
  if (indexed) return check !== 'stamp' || indexed.stamp !== stamp;
  // Trying a skipped file may cost the whole time limit, so a check of the whole workspace leaves an unchanged one
  // alone.
  return graph.otherFile(path)?.stamp !== stamp || check === 'parse' || checks.get(path) === 'content';
}

function storeResult(work: Reconciliation, path: string, stamp: string, result: JobResult): void {
  const { graph } = work;
  switch (result.outcome) {
    case 'unchanged':
      if (graph.file(path)?.stamp === stamp) return;
      graph.restamp(path, stamp);
      return work.onChange(path, 'touched');
    case 'skipped':
      // A template that cannot be indexed is no loss of source code, and is still searched for mentions.
      return recordUnparsedFile(
        work,
        path,
        stamp,
        textFormatOf(path) === 'template' && !languageOf(path)?.syntax ? undefined : result.reason,
      );
    case 'parsed':
      graph.put({ path, sourceKind: result.sourceKind, hash: result.hash, stamp }, result.facts, result.attachments);
      return work.onChange(path, 'parsed');
  }
}

function recordUnparsedFile(
  { graph, onChange }: Reconciliation,
  path: string,
  stamp: string,
  skipped: string | undefined,
): void {
  const known = graph.otherFile(path);
  if (known?.stamp === stamp && known.skipped === skipped) return;
  if (graph.file(path)) graph.remove(path);
  graph.putOther(skipped ? { path, stamp, skipped } : { path, stamp });
  onChange(path, 'noted');
}
