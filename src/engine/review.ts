// Reviews the working tree against a commit, which is read from git's objects.
import { touches } from '../findings/finding';
import { failing, gatesOf } from '../findings/gates';
import { findingsWithin, healthWithin, type Review, type Run } from '../findings/run';
import { workspaceTag } from '../workspace/cache';
import { headCommit } from '../workspace/checkout';
import { PlumblineError } from '../workspace/errors';
import { entryAt, hashOf, MEGABYTE } from '../workspace/files';
import { blobSizes, changedFiles, mergeBase, readBlobs, type ChangedFile } from '../workspace/git';
import type { Git } from '../workspace/git-process';
import { nearestNames } from '../workspace/names';
import { isWithin } from '../workspace/paths';
import type { BaseTexts } from './base-graph';
import { brokenSince } from './broken-references';
import type { Engine } from './engine';
import { withSteadyGraph } from './steady-graph';

export interface ReviewScope {
  ref?: string;
  /** Files and folders of the workspace. Changes elsewhere count as part of the base. */
  paths?: string[];
  folder: string;
}

export type ReviewRun = Run & { review: Review };

export async function review(
  engine: Engine,
  scope: ReviewScope,
  openGit: () => Promise<Git>,
  signal: AbortSignal,
): Promise<ReviewRun> {
  const { ref = 'HEAD', paths, folder } = scope;
  if (paths && scope.ref === undefined && !headCommit(engine.root)) {
    requireKnown(engine, paths, []);
    return againstBaseline(engine, await engine.triage.present(signal), scope);
  }
  const git = await openGit();
  const commit = await mergeBase(git, ref);
  const all = await changedFiles(git, commit);
  requireKnown(engine, paths ?? [], all);
  const changed = all.filter(({ path }) => isInScope(scope, path));
  const base = await textsAtBase(git, changed, engine.config.limits.max_file_size_mb * MEGABYTE);
  const { run, ...comparison } = await engine.triage.compare(base, signal, folder);
  const { broken } = await withSteadyGraph(engine, signal, ({ graph }) => brokenSince(engine, graph, base, signal));
  const changedPaths = changed.map(({ path }) => path);
  return asRun(engine, run, {
    ...comparison,
    base: { ref, commit },
    changedFiles: changedPaths,
    brokenReferences: broken,
  });
}

/** With no commit to compare with, what the baseline lacks is new. */
export function againstBaseline(engine: Engine, run: Run, scope: ReviewScope): ReviewRun {
  const isWanted = (file: string): boolean => isInScope(scope, file);
  const added = findingsWithin(run, scope.folder).filter((each) => each.novelty === 'new' && touches(each, isWanted));
  const isAdded = new Set(added);
  return asRun(engine, run, {
    base: null,
    changedFiles: scope.paths ? run.files.map(({ path }) => path).filter(isWanted) : [],
    added,
    resolved: [],
    brokenReferences: [],
    before: healthWithin({ ...run, findings: run.findings.filter((each) => !isAdded.has(each)) }, scope.folder),
    after: healthWithin(run, scope.folder),
  });
}

function asRun({ root, config }: Engine, run: Run, outcome: Omit<Review, 'failing'>): ReviewRun {
  const about = JSON.stringify([run.state, outcome.base, outcome.changedFiles, outcome.after]);
  const failed = failing(outcome.added, gatesOf(config.values)).map(({ id }) => id);
  return { ...run, id: `${workspaceTag(root)}-${hashOf(about).slice(0, 16)}`, review: { ...outcome, failing: failed } };
}

function isInScope({ folder, paths }: ReviewScope, file: string): boolean {
  return isWithin(folder, file) && (!paths || paths.some((each) => isWithin(each, file)));
}

/** A misspelt path would pass every review. */
function requireKnown({ root, graph }: Engine, paths: string[], changed: ChangedFile[]): void {
  const unknown = paths.find(
    (each) => !entryAt(`${root}/${each}`) && !changed.some(({ path }) => isWithin(each, path)),
  );
  if (unknown === undefined) return;
  throw new PlumblineError('FILE_NOT_FOUND', `${unknown} does not exist, and did not at the base.`, {
    suggestions: nearestNames(
      unknown,
      [...graph.files(), ...changed].map(({ path }) => path),
    ),
  });
}

/** A file that is too large to index is not read, and counts as empty. */
async function textsAtBase(git: Git, changed: ChangedFile[], maxBytes: number): Promise<BaseTexts> {
  const blobs = changed.flatMap(({ baseBlob }) => baseBlob ?? []);
  const sizes = await blobSizes(git, blobs);
  const small = blobs.filter((_, index) => sizes[index]! <= maxBytes);
  const texts = new Map((await readBlobs(git, small)).map((text, index) => [small[index], text]));
  return new Map(changed.map(({ path, baseBlob }) => [path, baseBlob && (texts.get(baseBlob) ?? '')]));
}
