// Reads the commits that lead to `HEAD`: their messages, their files and the lines that they changed.
import type { Git } from './git-process';

/** A full SHA-1 or SHA-256 id. */
const OBJECT_ID = /^[\da-f]{40}(?:[\da-f]{24})?$/;
export const PLAIN_DIFF = ['-r', '--relative', '--no-renames', '--no-ext-diff', '--no-textconv'];

export interface Commit {
  id: string;
  /** The author date, such as `2026-01-05`. Unlike the commit date, it survives a rebase. */
  date: string;
  message: string;
  /** The workspace paths of the files that it changed, as they were named at that time. */
  files: string[];
}

export interface History {
  /** The id of the commit that is checked out. */
  head: string;
  /** The commits, newest first and without merges. */
  commits: Commit[];
  /** True in a shallow clone, which lacks the older commits. */
  isShallow: boolean;
  /** True if there are older commits that were not read. */
  isCut: boolean;
}

export interface ChangedLines {
  added: string[];
  removed: string[];
}

/** Returns undefined for a branch with no commits yet. */
export async function readHistory(git: Git, mostCommits: number): Promise<History | undefined> {
  const head = await git.answer(['rev-parse', '--verify', '--quiet', 'HEAD']);
  if (!head) return undefined;
  const isShallow = (await git.answer(['rev-parse', '--is-shallow-repository'])) === 'true';
  const format = ['--encoding=UTF-8', '--format=%x00%H%x00%aI%x00%B%x00'];
  // One commit more than wanted is read, to tell whether the history goes on.
  const fields = await git.fields(['rev-list', '--no-merges', `--max-count=${mostCommits + 1}`, ...format, head, '--']);
  const all: Commit[] = [];
  // Each commit has four fields: the line "commit ID" that `rev-list` adds, then the id, the date and the message.
  for (let at = 0; at < fields.length; at += 4)
    all.push({ id: fields[at + 1]!, date: fields[at + 2]!.slice(0, 10), message: fields[at + 3]!, files: [] });
  const commits = all.slice(0, mostCommits);
  await addFiles(git, commits, isShallow);
  return { head, commits, isShallow, isCut: all.length > mostCommits };
}

/** Lists the commits that `head` has and `earlier` has not. Returns undefined if `earlier` is not in the repository. */
export async function commitsSince(
  git: Git,
  earlier: string,
  head: string,
): Promise<{ ids: Set<string>; isAncestor: boolean } | undefined> {
  if (!OBJECT_ID.test(earlier)) return undefined;
  if (!(await git.answer(['rev-parse', '--verify', '--quiet', `${earlier}^{commit}`]))) return undefined;
  const ids = (await git.bytes(['rev-list', head, `^${earlier}`, '--'])).toString().split('\n');
  const isAncestor = (await git.answer(['merge-base', '--is-ancestor', earlier, head])) !== undefined;
  return { ids: new Set(ids), isAncestor };
}

/** Throws `GIT_ERROR` in a partial clone that lacks the files' content. */
export async function changedLines(git: Git, commit: string, files: readonly string[]): Promise<ChangedLines> {
  const paths = files.map((file) => `:(literal)${file}`);
  const patch = await git.bytes(['diff-tree', ...PLAIN_DIFF, '--root', '-p', '-U0', commit, '--', ...paths]);
  const changed: ChangedLines = { added: [], removed: [] };
  let isInHunk = false;
  for (const line of patch.toString().split('\n')) {
    if (line.startsWith('diff ') || line.startsWith('@@')) isInHunk = line.startsWith('@@');
    else if (isInHunk && line.startsWith('+')) changed.added.push(line.slice(1));
    else if (isInHunk && line.startsWith('-')) changed.removed.push(line.slice(1));
  }
  return changed;
}

/** Fills in each commit's `files`. The oldest commit of a shallow clone gets none, as it would seem to add them all. */
async function addFiles(git: Git, commits: Commit[], isShallow: boolean): Promise<void> {
  const byId = new Map(commits.map((commit) => [commit.id, commit]));
  const options = ['--stdin', '-z', '--name-only', ...PLAIN_DIFF, ...(isShallow ? [] : ['--root'])];
  const output = await git.bytes(['diff-tree', ...options], commits.map(({ id }) => `${id}\n`).join(''));
  // The output is a commit's id, then its files, then the next id.
  let commit: Commit | undefined;
  for (const field of output.toString().split('\0').slice(0, -1)) {
    if (byId.has(field)) commit = byId.get(field);
    else commit?.files.push(field);
  }
}
