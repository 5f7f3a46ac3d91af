// Reviews the working tree against a commit: which findings are new or resolved, and which references are broken. The
// commit is read from git's objects, so nothing is checked out.
import { PlumblineError } from '../base/errors';
import { nearestNames } from '../base/nearest-names';
import { touchesFile } from '../findings/finding';
import { failingFindings, gatesOf } from '../findings/gates';
import { findingsWithin, healthWithin, type Review, type FindingsRun } from '../findings/run';
import { blobSizes, changedFiles, mergeBase, readBlobs, type ChangedFile } from '../git/changes';
import { defaultBase } from '../git/default-base';
import type { Git } from '../git/git-process';
import type { Gap } from '../graph/gaps/gap';
import type { BaseTexts } from '../index/base-graph';
import type { LiveIndex } from '../index/live-index';
import { workspaceTag } from '../storage/cache';
import { headCommit } from '../workspace/checkout';
import { entryAt, hashOf, MEGABYTE, largestSourceFile } from '../workspace/files';
import { codeOf } from '../workspace/notebooks/script';
import { isWithin } from '../workspace/paths';
import { checkChangeSince } from './change-gaps';
import { outlineOf } from './change-outline';
import type { Triage } from './triage';

export interface ReviewScope {
  ref?: string;
  /** The files and folders to review. Changes elsewhere count as part of the base. */
  paths?: string[];
  /** The folder whose findings and health are reported, where '' is the whole workspace. */
  folder: string;
  /** If true and there is no `ref`, only uncommitted changes are reviewed, or the whole branch if there are none. */
  prefersUncommitted?: boolean;
}

export type ReviewRun = FindingsRun & { review: Review };

const NO_DEFAULT_BRANCH: Gap = {
  kind: 'not_checked',
  message: 'No default branch was found, so only uncommitted changes were reviewed. Give the base, or fetch it.',
};
const NO_COMMIT: Gap = { kind: 'not_checked', message: 'With no commit to compare with, references were not checked.' };

export async function review(
  workspace: LiveIndex & { triage: Triage },
  scope: ReviewScope,
  openGit: () => Promise<Git>,
  signal: AbortSignal,
): Promise<ReviewRun> {
  const { paths, folder } = scope;
  if (paths && scope.ref === undefined && !headCommit(workspace.root)) {
    requireExistingPaths(workspace, paths, []);
    return reviewAgainstBaseline(workspace, await workspace.triage.present(signal), scope);
  }
  const git = await openGit();
  const chosen = scope.ref ?? (await baseFor(git, scope));
  const ref = chosen ?? 'HEAD';
  const commit = await mergeBase(git, ref);
  const all = await changedFiles(git, commit);
  requireExistingPaths(workspace, paths ?? [], all);
  const changed = all.filter(({ path }) => isInScope(scope, path));
  const base = await textsAtBase(git, changed, workspace.config.limits.max_file_size_mb * MEGABYTE);
  const { run, ...comparison } = await workspace.triage.compare(base, signal, folder);
  const { broken, gaps, ...versions } = await checkChangeSince(workspace, base, signal);
  const changedPaths = changed.map(({ path }) => path);
  return toReviewRun(workspace, run, {
    ...comparison,
    base: { ref, commit },
    changedFiles: changedPaths,
    outline: await outlineOf(workspace, { ...versions, changed, folder }, signal),
    brokenReferences: broken,
    gaps: chosen === undefined ? [NO_DEFAULT_BRANCH, ...gaps] : gaps,
  });
}

async function baseFor(git: Git, scope: ReviewScope): Promise<string | undefined> {
  if (!scope.prefersUncommitted) return defaultBase(git);
  const uncommitted = await changedFiles(git, await mergeBase(git, 'HEAD'));
  // Changes in `.plumbline/`, such as an agent's notes in the memory, do not count as uncommitted work.
  const isWork = ({ path }: ChangedFile): boolean => isInScope(scope, path) && !isWithin('.plumbline', path);
  return uncommitted.some(isWork) ? 'HEAD' : defaultBase(git);
}

/** Reviews without a commit to compare with. Every finding that the baseline lacks counts as new. */
export function reviewAgainstBaseline(
  workspace: Pick<LiveIndex, 'root' | 'config'>,
  run: FindingsRun,
  scope: ReviewScope,
): ReviewRun {
  const isWanted = (file: string): boolean => isInScope(scope, file);
  const added = findingsWithin(run, scope.folder).filter(
    (each) => each.novelty === 'new' && touchesFile(each, isWanted),
  );
  const isAdded = new Set(added);
  return toReviewRun(workspace, run, {
    base: null,
    changedFiles: scope.paths ? run.files.map(({ path }) => path).filter(isWanted) : [],
    added,
    resolved: [],
    brokenReferences: [],
    gaps: [NO_COMMIT],
    before: healthWithin({ ...run, findings: run.findings.filter((each) => !isAdded.has(each)) }, scope.folder),
    after: healthWithin(run, scope.folder),
  });
}

function toReviewRun(
  { root, config }: Pick<LiveIndex, 'root' | 'config'>,
  run: FindingsRun,
  outcome: Omit<Review, 'failing'>,
): ReviewRun {
  const about = JSON.stringify([run.state, outcome.base, outcome.changedFiles, outcome.after]);
  const failed = failingFindings(outcome.added, gatesOf(config.values)).map(({ id }) => id);
  const gaps = [...run.waiverErrors.filter(({ file }) => outcome.changedFiles.includes(file)), ...outcome.gaps];
  return {
    ...run,
    id: `${workspaceTag(root)}-${hashOf(about).slice(0, 16)}`,
    review: { ...outcome, gaps, failing: failed },
  };
}

function isInScope({ folder, paths }: ReviewScope, file: string): boolean {
  return isWithin(folder, file) && (!paths || paths.some((each) => isWithin(each, file)));
}

/** Throws for a path that exists neither at present nor at the base, since a misspelt path would pass every review. */
function requireExistingPaths(
  { root, graph }: Pick<LiveIndex, 'root' | 'graph'>,
  paths: string[],
  changed: ChangedFile[],
): void {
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
  const old = changed.flatMap(({ path, baseBlob }) => (baseBlob ? { path, blob: baseBlob } : []));
  const sizes = await blobSizes(
    git,
    old.map(({ blob }) => blob),
  );
  const small = old.filter(({ path }, at) => sizes[at]! <= largestSourceFile(path, maxBytes)).map(({ blob }) => blob);
  const texts = new Map((await readBlobs(git, small)).map((text, index) => [small[index], text]));
  return new Map(changed.map(({ path, baseBlob }) => [path, baseBlob && codeOf(path, texts.get(baseBlob) ?? '')]));
}
