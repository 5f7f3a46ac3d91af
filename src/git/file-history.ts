// Reads what each commit changed in a few files, line by line, and follows the files through their renames.
import { groupBy } from '../base/collections';
import { PlumblineError } from '../base/errors';
import type { Git } from './git-process';
import { PLAIN_DIFF, type ChangedLines } from './history';

export interface FileChange {
  /** Empty for what is not committed yet. */
  commit: string;
  /** The file's path after the change. Undefined if it was deleted. */
  path: string | undefined;
  /** Its path before the change. Undefined if it was created. */
  oldPath: string | undefined;
  hunks: ChangedLines[];
}

export interface RecentCommits {
  /** The ids of the commits that lead to `HEAD`, without merges. Each comes before its parents. */
  ids: string[];
  /** True in a shallow clone, which lacks the older commits. */
  isShallow: boolean;
  /** True if there are older commits that were not listed. */
  isCut: boolean;
}

const PATCH = ['-p', '-U0', ...PLAIN_DIFF];
/** Git looks for renames only in a commit that adds and deletes up to this many files, as that takes quadratic time. */
const FIND_RENAMES = ['-M', '-l400'];
/** How many of a file's renames are followed. Each costs one more pass over the commits. */
const MOST_RENAMES = 2;
/** The most paths on one command line, which Windows limits to 32,767 characters. */
const PATHS_AT_ONCE = 250;
const ESCAPES: Record<string, string> = { t: '\t', n: '\n', r: '\r' };

export async function recentCommits(git: Git, head: string, most: number): Promise<RecentCommits> {
  const isShallow = (await git.answer(['rev-parse', '--is-shallow-repository'])) === 'true';
  const listed = await git.answer(['rev-list', '--no-merges', '--date-order', `--max-count=${most + 1}`, head, '--']);
  const ids = listed ? listed.split('\n') : [];
  return { ids: ids.slice(0, most), isShallow, isCut: ids.length > most };
}

/** Each file's changes, newest first. Throws `GIT_ERROR` in a partial clone that lacks the files' content. */
export async function changesOfFiles(
  git: Git,
  commits: RecentCommits,
  files: readonly string[],
): Promise<Map<string, FileChange[]>> {
  const histories = new Map(files.map((file): [string, FileChange[]] => [file, []]));
  for (const change of await patches(git, ['diff-index', ...PATCH, 'HEAD'], files))
    histories.get(change.path ?? change.oldPath!)?.push(change);
  const ages = new Map(commits.ids.map((id, age) => [id, age]));
  // Each file is followed under one path at a time, through the commits from the age `from` on.
  let followed = files.map((file) => ({ file, path: file, from: 0 }));
  for (let round = 0; followed.length > 0; round++) {
    const ids = commits.ids.slice(Math.min(...followed.map(({ from }) => from)));
    const command = ['diff-tree', '--stdin', ...PATCH, ...(commits.isShallow ? [] : ['--root'])];
    const all = await patches(git, command, [...new Set(followed.map(({ path }) => path))], ids);
    const byPath = groupBy(all, ({ path, oldPath }) => path ?? oldPath!);
    const created = followed.flatMap(({ file, path, from }) => {
      const changes = (byPath.get(path) ?? []).filter(({ commit }) => ages.get(commit)! >= from);
      const creation = changes.findIndex(({ oldPath }) => oldPath === undefined);
      histories.get(file)!.push(...changes.slice(0, creation < 0 ? undefined : creation + 1));
      return creation < 0 || round === MOST_RENAMES ? [] : { file, path, commit: changes[creation]!.commit };
    });
    const renames = await renamesIn(
      git,
      created.map(({ commit }) => commit),
    );
    const renamesByPath = groupBy(renames, ({ path }) => path!);
    followed = created.flatMap(({ file, path, commit }) => {
      const rename = renamesByPath.get(path)?.find((each) => each.commit === commit);
      if (!rename) return [];
      histories.get(file)!.splice(-1, 1, rename);
      return { file, path: rename.oldPath!, from: ages.get(commit)! + 1 };
    });
  }
  return histories;
}

/** The commits that deleted or renamed a file with one of these names, in any folder. They have no hunks. */
export async function removalsOf(git: Git, { ids }: RecentCommits, names: readonly string[]): Promise<FileChange[]> {
  if (names.length === 0) return [];
  const globs = names.slice(0, PATHS_AT_ONCE).map((name) => `:(glob)**/${name}`);
  const command = ['diff-tree', '--stdin', ...PATCH, '--diff-filter=D', '--irreversible-delete', '--', ...globs];
  const deletions = parsePatches(await git.bytes(command, asLines(ids)));
  const renames = groupBy(
    await renamesIn(
      git,
      deletions.map(({ commit }) => commit),
    ),
    ({ oldPath }) => oldPath!,
  );
  return deletions.map((each) => renames.get(each.oldPath!)?.find(({ commit }) => commit === each.commit) ?? each);
}

/** The lines of a commit's text files that have one of these words. */
export async function linesWithWords(
  git: Git,
  commit: string,
  words: readonly string[],
  extensions: readonly string[],
): Promise<{ path: string; text: string }[]> {
  const options = [
    '--no-textconv',
    '--no-recurse-submodules',
    '--no-color',
    '--no-line-number',
    '--no-column',
    '--no-full-name',
  ];
  const patterns = words.flatMap((word) => ['-e', word]);
  const globs = extensions.map((extension) => `*${extension}`);
  const found = await git.answer(['grep', ...options, '-IzwF', ...patterns, commit, '--', ...globs]);
  // Each line is the commit's id, a colon, the path, a NUL and the text.
  return (found ? found.split('\n') : []).map((line) => {
    const [path = '', text = ''] = line.slice(commit.length + 1).split('\0');
    return { path, text };
  });
}

/** Finding renames reads every file of a commit. If a partial clone lacks one, the history just ends at the rename. */
async function renamesIn(git: Git, commits: readonly string[]): Promise<FileChange[]> {
  if (commits.length === 0) return [];
  const command = ['diff-tree', '--stdin', ...PATCH, ...FIND_RENAMES, '--diff-filter=R'];
  try {
    return parsePatches(await git.bytes(command, asLines([...new Set(commits)])));
  } catch (error) {
    if (error instanceof PlumblineError) return [];
    throw error;
  }
}

async function patches(
  git: Git,
  command: string[],
  paths: readonly string[],
  ids: string[] = [],
): Promise<FileChange[]> {
  const batches: FileChange[][] = [];
  for (let at = 0; at < paths.length; at += PATHS_AT_ONCE) {
    const literals = paths.slice(at, at + PATHS_AT_ONCE).map((path) => `:(literal)${path}`);
    batches.push(parsePatches(await git.bytes([...command, '--', ...literals], asLines(ids))));
  }
  return batches.flat();
}

function asLines(ids: readonly string[]): string {
  return ids.map((id) => `${id}\n`).join('');
}

/** The output has a commit's id on a line of its own before its patches: see "Generating patch text" in git-diff(1). */
function parsePatches(output: Buffer): FileChange[] {
  const changes: FileChange[] = [];
  let commit = '';
  for (const line of output.toString().split('\n')) {
    const change = changes.at(-1);
    const hunk = change?.hunks.at(-1);
    if (hunk && line[0] === '+') hunk.added.push(line.slice(1));
    else if (hunk && line[0] === '-') hunk.removed.push(line.slice(1));
    else if (line.startsWith('@@')) change?.hunks.push({ added: [], removed: [] });
    else if (line.startsWith('diff --git ')) {
      // The line ends with the path twice, as `a/PATH b/PATH`. Of a rename, later lines give the two paths.
      const both = line.slice('diff --git '.length);
      const path = unquoted(both.slice(0, (both.length - 1) / 2)).slice('a/'.length);
      changes.push({ commit, path, oldPath: path, hunks: [] });
    } else if (/^[\da-f]{40,64}$/.test(line)) commit = line;
    else if (change) readHeader(line, change);
  }
  return changes;
}

function readHeader(line: string, change: FileChange): void {
  if (line.startsWith('new file ')) change.oldPath = undefined;
  else if (line.startsWith('deleted file ')) change.path = undefined;
  else if (line.startsWith('rename from ')) change.oldPath = unquoted(line.slice('rename from '.length));
  else if (line.startsWith('rename to ')) change.path = unquoted(line.slice('rename to '.length));
}

/** Git writes a path with unusual characters as a string of C, with each byte of them in octal. */
function unquoted(path: string): string {
  if (!path.startsWith('"')) return path;
  const bytes = Buffer.from(path.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, escape: string) =>
      escape.length === 3 ? String.fromCharCode(parseInt(escape, 8)) : (ESCAPES[escape] ?? escape),
    );
  return Buffer.from(bytes, 'latin1').toString();
}
