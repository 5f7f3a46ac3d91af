// What can be told about a git checkout from its files, without running git.
import path from 'node:path';
import { entryAt, hashOf, namesIn, readTextIfPresent } from './files';
import { isTooBroad, relativeInside } from './paths';

/** A clone has a `.git` folder; a worktree or a submodule has a `.git` file. */
export function isCheckout(folder: string): boolean {
  return entryAt(path.join(folder, '.git')) !== undefined;
}

/** The nearest checkout that holds `folder`. A repository of dotfiles in the home folder does not count. */
export function enclosingCheckout(folder: string): string | undefined {
  if (isTooBroad(folder)) return undefined;
  return isCheckout(folder) ? folder : enclosingCheckout(path.dirname(folder));
}

/**
 * The worktrees of `root`'s own repository that lie inside it, ignored or not, as the folder in each that stands for
 * `root`. A submodule or another clone is not among them.
 */
export function nestedWorktrees(root: string): string[] {
  const checkout = enclosingCheckout(root);
  if (!checkout) return [];
  const list = path.join(gitFolders(checkout).shared, 'worktrees');
  return namesIn(list)
    .flatMap((name) => {
      // It names the worktree's `.git` file, which is gone if the worktree was deleted without git.
      const pointer = readTextIfPresent(path.join(list, name, 'gitdir'))?.trim();
      const worktree = pointer && path.dirname(path.resolve(list, name, pointer));
      const isNested = worktree && relativeInside(root, worktree) && entryAt(path.join(worktree, '.git'))?.isFile();
      return isNested ? path.join(worktree, path.relative(checkout, root)) : [];
    })
    .sort();
}

/** The file of ignore rules that the checkout keeps to itself. */
export function excludeFile(checkout: string): string {
  return path.join(gitFolders(checkout).shared, 'info', 'exclude');
}

/** The file that lists what the checkout tracks. */
export function indexFile(checkout: string): string {
  return path.join(gitFolders(checkout).own, 'index');
}

/** The commit that is checked out where `folder` lies, if there is one. Only compare it: it may not be the commit's id. */
export function headCommit(folder: string): string | undefined {
  const checkout = enclosingCheckout(folder);
  if (!checkout) return undefined;
  const { own, shared } = gitFolders(checkout);
  const head = readTextIfPresent(path.join(own, 'HEAD'))?.trim();
  const branch = head?.match(/^ref: (.+)/)?.[1];
  if (!branch) return head;
  if (branch === 'refs/heads/.invalid') return reftableState([own, shared]);
  const loose = readTextIfPresent(path.join(shared, branch));
  if (loose) return loose.trim();
  const packed = readTextIfPresent(path.join(shared, 'packed-refs'))?.split('\n');
  return packed?.find((line) => line.endsWith(` ${branch}`))?.split(' ')[0];
}

/** Refs in the reftable format are binary, but the list of tables changes with each. `git init` leaves just update 1. */
function reftableState(folders: string[]): string | undefined {
  const tables = folders.map((folder) => readTextIfPresent(path.join(folder, 'reftable', 'tables.list')) ?? '');
  return tables.every((list) => /^0x0+1-0x0+1-\S+\s*$/.test(list)) ? undefined : hashOf(tables.join());
}

/** A worktree has a git folder of its own, and shares another with the main checkout. */
function gitFolders(checkout: string): { own: string; shared: string } {
  const pointer = readTextIfPresent(path.join(checkout, '.git'))?.match(/^gitdir: (.+)/)?.[1];
  const own = path.resolve(checkout, pointer ?? '.git');
  return { own, shared: path.resolve(own, readTextIfPresent(path.join(own, 'commondir'))?.trim() ?? '.') };
}
