// Reviews commits that a project accepted, each against its parent: npx tsx bench/changes/replay.ts REPOSITORY COMMIT
//
// Such commits seldom break anything, so alarm and doubt have to be rare. It goes back from COMMIT along first parents.
// COUNT is how many commits are reviewed (30), and SKIP how many are passed over first (0).
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { withCopy, type Copy } from './checkout';

const [repository = '.', newest = 'HEAD'] = process.argv.slice(2);
const { COUNT = '30', SKIP = '0' } = process.env;

function git(folder: string, ...words: string[]): string {
  return execFileSync('git', words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).trim();
}

function clone(root: string): void {
  git('.', 'clone', '--shared', '--no-checkout', repository, root);
}

/** A partial clone lacks its largest files. Git then reports an error, but writes all the others. */
function checkOut(root: string, commit: string): void {
  try {
    git(root, 'checkout', '--force', '--detach', commit);
  } catch (error) {
    if (git(root, 'rev-parse', 'HEAD') !== commit) throw error;
  }
}

async function measure({ root, call }: Copy): Promise<void> {
  const range = ['--first-parent', '--min-parents=1', `--max-count=${COUNT}`, `--skip=${SKIP}`, newest];
  const commits = git(repository, 'rev-list', ...range).split('\n');
  const counts = { definite: 0, unbroken: 0, passed: 0 };
  for (const commit of commits) {
    checkOut(root, commit);
    await call('analyze_repository', {});
    const review = await call('analyze_changed_paths', { git_diff_ref: `${commit}^` });
    const verdict: string = review.verdict;
    const [broken] = review.broken_references;
    counts.definite += Number(verdict !== 'unverified');
    counts.unbroken += Number(!broken);
    counts.passed += Number(verdict !== 'regressed');
    if (verdict === 'unverified' || verdict === 'regressed')
      console.log(
        `  ${commit.slice(0, 9)} ${verdict}`,
        JSON.stringify(broken ?? ('gaps' in review ? review.gaps : '')),
      );
  }
  const shares = Object.entries(counts).map(([name, count]) => `${name} ${(count / commits.length).toFixed(2)}`);
  console.log(`${commits.length} commits: ${shares.join(', ')}`);
}

void withCopy(path.basename(path.resolve(repository)), clone, measure);
