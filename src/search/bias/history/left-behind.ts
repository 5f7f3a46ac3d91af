// Asks git which mentions in comments were true once, and were left behind by a later change.
import { posix } from 'node:path';
import { groupBy } from '../../../base/collections';
import {
  changesOfFiles,
  linesWithWords,
  removalsOf,
  type FileChange,
  type RecentCommits,
} from '../../../git/file-history';
import type { Git } from '../../../git/git-process';
import { isDistinctive, offsetsOfWord } from '../../../graph/gaps/mentions/words';
import type { CommentMention } from '../mentions';
import { declaredNames, hasInCode, removalOfName, removalOfNumber, sinceWritten, type Removal } from './trace';

/** A mention, with what the present workspace says of it. */
export interface Suspect extends CommentMention {
  file: string;
  /** No code in the workspace has the name, or no file has. */
  isGone: boolean;
  /** The lines of the code that the comment is about. */
  code: string[];
}

interface Traced {
  suspect: Suspect;
  /** How many commits ago the comment was written. */
  age: number;
}

/** How many old states of the whole workspace are searched for the declarations of names that are gone. */
const MOST_SEARCHES = 8;
/** The most names in one search, which all stand on its command line. */
const MOST_NAMES = 200;
/** A function, a type or a constant. Another file's variable or field is more likely a namesake. */
const SHARED_DECLARATION =
  /\b(def|class|function|func|fn|struct|interface|enum|trait|type|export|public)\b|^[A-Z_\d]+ =/;

export async function removalsFor(
  git: Git,
  commits: RecentCommits,
  suspects: readonly Suspect[],
  pace: () => Promise<void> | undefined,
): Promise<Map<Suspect, Removal>> {
  const ages = new Map(commits.ids.map((id, age) => [id, age]));
  const histories = await changesOfFiles(git, commits, [...new Set(suspects.map(({ file }) => file))]);
  const found = new Map<Suspect, Removal>();
  const open: Traced[] = [];
  for (const suspect of suspects) {
    const changes = histories.get(suspect.file)!;
    const { later, written } = sinceWritten(changes, suspect);
    const removal = removalInOwnFile(later, suspect);
    // A comment that is older than the history was there at its start. One that is not committed has no past.
    const age = written
      ? ages.get(written.commit)
      : changes.length > 0 || commits.isShallow || commits.isCut
        ? ages.size - 1
        : undefined;
    if (removal) found.set(suspect, removal);
    else if (suspect.isGone && age !== undefined) open.push({ suspect, age });
    await pace();
  }
  const isLater = ({ commit }: FileChange, { age }: Traced): boolean => (ages.get(commit) ?? -1) < age;
  const files = await removedFiles(
    git,
    commits,
    open.filter(({ suspect }) => suspect.kind === 'file'),
    isLater,
  );
  const names = await removedDeclarations(
    git,
    commits,
    open.filter(({ suspect }) => suspect.kind !== 'file' && isDistinctive(nameOf(suspect))),
    isLater,
  );
  return new Map([...found, ...files, ...names].filter(([suspect, removal]) => misleads(suspect, removal)));
}

/** The name that a mention is about. Of a link such as `Cart.total`, that is the last part. */
export function nameOf({ text }: CommentMention): string {
  return text.slice(text.lastIndexOf('.') + 1);
}

type IsLater = (change: FileChange, traced: Traced) => boolean;

/** A change of case misleads nobody, and a comment that has the new name too compares the two on purpose. */
function misleads({ comment }: Suspect, { replacement }: Removal): boolean {
  return !replacement || offsetsOfWord(comment.toLowerCase(), replacement.toLowerCase()).length === 0;
}

function removalInOwnFile(later: FileChange[], suspect: Suspect): Removal | undefined {
  const { kind, code, isGone } = suspect;
  if (kind === 'file') return undefined;
  if (kind === 'number') return code.map((line) => removalOfNumber(later, suspect, line)).find(Boolean);
  const removal = removalOfName(later, nameOf(suspect));
  // A name that other code still has may be meant there, unless the code beside the comment has its replacement.
  const replacement = removal?.replacement;
  return isGone || (replacement && code.some((line) => hasInCode(line, replacement))) ? removal : undefined;
}

async function removedFiles(
  git: Git,
  commits: RecentCommits,
  all: Traced[],
  isLater: IsLater,
): Promise<[Suspect, Removal][]> {
  const removals = await removalsOf(git, commits, [...new Set(all.map(({ suspect }) => posix.basename(suspect.text)))]);
  return all.flatMap((traced): [Suspect, Removal][] => {
    const ending = `/${traced.suspect.text.replace(/^(\.+\/)+/, '')}`;
    const removal = removals.find((each) => `/${each.oldPath}`.endsWith(ending) && isLater(each, traced));
    return removal ? [[traced.suspect, { commit: removal.commit, replacement: removal.path }]] : [];
  });
}

/**
 * Finds the names that another file declared. Searching every commit would take too long. So the comments are put in a
 * few groups by age, and the workspace is searched as it was when the last comment of each group was written.
 */
async function removedDeclarations(
  git: Git,
  commits: RecentCommits,
  all: Traced[],
  isLater: IsLater,
): Promise<[Suspect, Removal][]> {
  const byAge = all.toSorted((a, b) => a.age - b.age);
  const size = Math.min(MOST_NAMES, Math.ceil(byAge.length / MOST_SEARCHES));
  const declaredIn = new Map<Traced, string>();
  for (let at = 0; at < Math.min(byAge.length, size * MOST_SEARCHES); at += size) {
    const group = groupBy(byAge.slice(at, at + size), ({ suspect }) => nameOf(suspect));
    const extensions = new Set([...group.values()].flat().map(({ suspect }) => posix.extname(suspect.file)));
    const commit = commits.ids[byAge[at]!.age]!;
    for (const { path, text } of await linesWithWords(git, commit, [...group.keys()], [...extensions])) {
      if (!SHARED_DECLARATION.test(text)) continue;
      for (const traced of declaredNames(text).flatMap((name) => group.get(name) ?? [])) declaredIn.set(traced, path);
    }
  }
  const histories = await changesOfFiles(git, commits, [...new Set(declaredIn.values())]);
  return [...declaredIn].flatMap(([traced, path]): [Suspect, Removal][] => {
    const later = histories.get(path)!.filter((change) => isLater(change, traced));
    const removal = removalOfName(later, nameOf(traced.suspect));
    return removal ? [[traced.suspect, removal]] : [];
  });
}
