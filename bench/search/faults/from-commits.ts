// Makes tasks from a repository's history. The message of a fix stands in for the report. All tasks of a repository are
// searched at one commit, which is older than every fix, so that one index serves them all and its history has no answer.
import { languageOf } from '../../../src/languages/registry';
import { sourceKindOf } from '../../../src/workspace/source-kind';
import { git, gitDirOf, type FaultTask } from './tasks';

const MOST_TASKS = 40;
/** A fix's message knows the cause, which a report does not, so it counts less in fitting the weights. */
const WEIGHT = 0.25;
const FEWEST_WORDS = 20;
/** A shorter line may be found in the older file by chance. */
const SHORTEST_LINE = 20;
const FIX = /\b(fix(e[sd])?|bug|regression|crash(es)?|incorrect(ly)?|wrong|broken|panics?)\b/i;
const NO_FAULT = /\b(typos?|docs?|javadoc|lint(er|ing)?|warnings?|spelling|format(ting)?|clippy|refactor|chore)\b/i;
const TRAILER = /^(co-authored-by|signed-off-by|reviewed-by|\(cherry picked).*$/gim;

/** Prints the tasks of the commits from `base` to `HEAD`, oldest first, one on each line. */
export function printTasksFromCommits(gitDirs: string, repo: string, base: string): void {
  const gitDir = gitDirOf(gitDirs, repo);
  const commit = git(gitDir, 'rev-parse', base).trim();
  const log = git(gitDir, 'log', '-z', '--reverse', '--no-merges', '--format=%H %B', `${commit}..HEAD`);
  let count = 0;
  for (const entry of log.split('\0').filter(Boolean)) {
    const [id, text] = [entry.slice(0, commit.length), entry.slice(commit.length).replace(TRAILER, '').trim()];
    const fixed = describesFault(text) ? fixedLines(gitDir, commit, id) : undefined;
    if (!fixed) continue;
    console.log(JSON.stringify({ id: `${repo}@${id.slice(0, 9)}`, repo, commit, text, ...fixed, weight: WEIGHT }));
    if (++count === MOST_TASKS) return;
  }
}

function describesFault(message: string): boolean {
  const [subject = '', ...body] = message.split('\n');
  return body.length > 0 && message.split(/\s+/).length >= FEWEST_WORDS && FIX.test(message) && !NO_FAULT.test(subject);
}

/** Undefined unless the fix changes one production file, in lines that stand just once in that file at `base`. */
function fixedLines(
  gitDir: string,
  base: string,
  fix: string,
): Pick<FaultTask, 'file' | 'lines' | 'marker'> | undefined {
  const changed = git(gitDir, 'diff-tree', '-r', '-z', '--name-only', '--no-commit-id', fix).split('\0');
  const [file, ...others] = changed.filter((each) => languageOf(each) && sourceKindOf(each, '') === 'production');
  if (!file || others.length > 0 || !git(gitDir, 'ls-tree', base, '--', file)) return undefined;
  const older = git(gitDir, 'show', `${base}:${file}`)
    .split('\n')
    .map((line) => line.trim());
  const removed = git(gitDir, 'diff-tree', '-p', '-U0', fix, '--', file)
    .split('\n')
    .flatMap((line) => (/^-(?!--)/.test(line) ? line.slice(1).trim() : []))
    .filter((line) => line.length >= SHORTEST_LINE && !/^(\/\/|#|\/?\*|import |from |use )/.test(line))
    .filter((line) => older.includes(line) && older.indexOf(line) === older.lastIndexOf(line));
  return removed[0] ? { file, lines: removed.map((line) => older.indexOf(line) + 1), marker: removed[0] } : undefined;
}
