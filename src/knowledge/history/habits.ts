// Finds habits, which are patterns across many commits: files that change together although nothing in the code ties
// them, and whether a changelog is kept.
import { compareText } from '../../base/compare-text';
import type { Commit } from '../../git/history';
import type { Graph } from '../../graph/graph';
import { folderOf } from '../../workspace/paths';
import type { Habit } from '../workflows/records';
import { isChangelog, kindOfPath } from './file-kinds';
import { isSurprisingPair, mayBeInPair } from './surprising-pairs';

/** A commit to more files says nothing about any two of them. */
export const MOST_FILES_TOGETHER = 20;
/**
 * A pair needs `leastCommits` shared commits, and `leastShare` of the first file's latest `read` commits. At most
 * `most` pairs are reported, and a file is in at most `mostEach` of them.
 */
const TOGETHER = { leastCommits: 3, leastShare: 0.5, read: 30, most: 8, mostEach: 2 };
/**
 * In a long history a few commits are shared by chance, so a pair needs more of them. The second file must also change
 * `leastLift` times as often with the first as it does otherwise.
 */
const LONG_HISTORY = { commits: 200, leastTogether: 6, leastLift: 4 };
/** Of the latest `read` commits to code, both `least` and the share `leastShare` must also change the changelog. */
const CHANGELOG = { read: 200, least: 5, leastShare: 0.2 };
/** How many commits are named as the evidence for a habit. */
const CITED_COMMITS = 3;

export type CoChange = Extract<Habit, { kind: 'together' }>;

/** Drops the commits to many files, and removes from the others the files that no longer exist. */
export function focusedCommits(commits: readonly Commit[], exists: (file: string) => boolean): Commit[] {
  return commits
    .filter(({ files }) => files.length <= MOST_FILES_TOGETHER)
    .map((commit) => ({ ...commit, files: commit.files.filter(exists) }))
    .filter(({ files }) => files.length > 0);
}

/**
 * Returns the pairs of files that most reliably change together, judged by each file's latest commits. A file that
 * changes with everything gets only a few pairs.
 */
export function findCoChanges(focused: readonly Commit[], graph: Graph): CoChange[] {
  const byFile = commitsByFile(focused);
  const pairs: CoChange[] = [];
  const isLong = focused.length >= LONG_HISTORY.commits;
  const minShared = isLong ? LONG_HISTORY.leastTogether : TOGETHER.leastCommits;
  for (const [file, all] of byFile) {
    const own = all.slice(0, TOGETHER.read);
    if (kindOfPath(file) === 'prose' || !mayBeInPair(file, graph)) continue;
    for (const [other, shared] of commitsByFile(own)) {
      const share = shared.length / own.length;
      if (other === file || shared.length < minShared || share < TOGETHER.leastShare) continue;
      const isChance = isLong && share < (LONG_HISTORY.leastLift * byFile.get(other)!.length) / focused.length;
      const isHabit = !isChance && shared.filter((commit) => !isSweep(commit, file, other)).length >= minShared;
      if (!isHabit || !mayBeInPair(other, graph) || !isSurprisingPair(file, other, graph)) continue;
      const counts = { changes: own.length, shared: shared.length };
      pairs.push({
        kind: 'together',
        files: [file, other],
        ...counts,
        since: oldestDate(own),
        commits: citedIds(shared),
      });
    }
  }
  pairs.sort((a, b) => wilsonLowerBound(b) - wilsonLowerBound(a) || compareText(a.files.join(), b.files.join()));
  const chosen: CoChange[] = [];
  for (const pair of pairs) {
    // How many chosen pairs hold each of the two files. A file that is in one already cannot lead another.
    const [asFirst, asSecond] = pair.files.map((file) => chosen.filter(({ files }) => files.includes(file)).length);
    if (chosen.length < TOGETHER.most && asFirst === 0 && asSecond! < TOGETHER.mostEach) chosen.push(pair);
  }
  return chosen;
}

export function findChangelogHabit(focused: readonly Commit[]): Habit[] {
  const toCode = focused
    .filter(({ files }) => files.some((file) => kindOfPath(file) === 'code'))
    .slice(0, CHANGELOG.read);
  const logs = [...commitsByFile(toCode)].filter(([file]) => isChangelog(file));
  const [file, own = []] = logs.sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  if (!file || own.length < Math.max(CHANGELOG.least, CHANGELOG.leastShare * toCode.length)) return [];
  return [{ kind: 'changelog', file, total: toCode.length, following: own.length, commits: citedIds(own) }];
}

/** A commit to several files of one folder, such as a renaming in every controller, ties no two of them. */
function isSweep({ files }: Commit, file: string, other: string): boolean {
  const folder = folderOf(file);
  return folder !== '' && folder === folderOf(other) && files.filter((each) => folderOf(each) === folder).length > 2;
}

/** The lower end of the 95% Wilson score interval for the share of shared commits, so that 30 of 40 beats 3 of 3. */
function wilsonLowerBound({ shared, changes }: CoChange): number {
  // 3.84 is the square of 1.96, the z-score for 95%.
  const [rate, spread] = [shared / changes, 3.84 / changes];
  return (rate + spread / 2 - Math.sqrt(spread * (rate * (1 - rate) + spread / 4))) / (1 + spread);
}

function commitsByFile(commits: readonly Commit[]): Map<string, Commit[]> {
  const byFile = new Map<string, Commit[]>();
  for (const commit of commits)
    for (const file of commit.files) if (!byFile.get(file)?.push(commit)) byFile.set(file, [commit]);
  return byFile;
}

function oldestDate(commits: readonly Commit[]): string {
  return commits.reduce((oldest, { date }) => (date < oldest ? date : oldest), commits[0]!.date);
}

function citedIds(commits: readonly Commit[]): string[] {
  return commits.slice(0, CITED_COMMITS).map(({ id }) => id);
}
