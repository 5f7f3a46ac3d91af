// Reports the comments that a change left behind. It bounds how much git is asked, keeps the answers until a file or
// `HEAD` changes, and says what it could not check.
import { groupBy } from '../../../base/collections';
import { PlumblineError } from '../../../base/errors';
import { counted } from '../../../base/plural';
import { recentCommits, type RecentCommits } from '../../../git/file-history';
import type { Git } from '../../../git/git-process';
import type { Gap } from '../../../graph/gaps/gap';
import type { Graph } from '../../../graph/graph';
import type { FileRecord } from '../../../graph/model';
import { indicatorAt, type Indicator } from '../indicator';
import { isGone } from '../mention-checks';
import { nameOf, removalsFor, type Suspect } from './left-behind';
import type { Removal } from './trace';

/** Reading a file's history takes about 10 ms for each thousand commits. */
const MOST_COMMITS = 10_000;
const MOST_FILES = 250;
const SHORT_ID = 7;
const NOT_CHECKED = 'Comments were not compared with';

interface Known {
  /** The id of `HEAD` and the file's suspects, for which `removals` holds. */
  key: string;
  /** One for each suspect. */
  removals: (Removal | undefined)[];
}

/** A file gets a new record whenever its content changes. */
const known = new WeakMap<FileRecord, Known>();

export async function staleComments(
  graph: Graph,
  suspects: readonly Suspect[],
  openGit: () => Promise<Git>,
  pace: () => Promise<void> | undefined,
): Promise<{ indicators: Indicator[]; gaps: Gap[] }> {
  if (suspects.length === 0) return { indicators: [], gaps: [] };
  // A name that is gone is the likeliest sign, so the files that have one come first.
  const all = [
    ...groupBy(
      suspects.toSorted((a, b) => rankOf(a) - rankOf(b)),
      ({ file }) => file,
    ),
  ];
  const files = all.slice(0, MOST_FILES).map(([file, own]) => ({ record: graph.file(file)!, own }));
  try {
    const git = await openGit();
    const head = await git.answer(['rev-parse', '--verify', '--quiet', 'HEAD']);
    if (!head) return { indicators: [], gaps: [] };
    const commits = await recentCommits(git, head, MOST_COMMITS);
    const keyOf = (own: Suspect[]): string =>
      `${head} ${commits.ids.length} ${own.map((each) => [each.line, each.text, each.isGone]).join()}`;
    const unknown = files.filter(({ record, own }) => known.get(record)?.key !== keyOf(own));
    const found = await removalsFor(
      git,
      commits,
      unknown.flatMap(({ own }) => own),
      pace,
    );
    for (const { record, own } of unknown)
      known.set(record, { key: keyOf(own), removals: own.map((each) => found.get(each)) });
    const indicators = files.flatMap(({ record, own }) =>
      known.get(record)!.removals.flatMap((removal, at) => (removal ? indicatorOf(graph, own[at]!, removal) : [])),
    );
    return { indicators, gaps: limitsOf(commits, all.length - files.length).map(notChecked) };
  } catch (error) {
    if (!(error instanceof PlumblineError)) throw error;
    return { indicators: [], gaps: [notChecked(`history. ${error.message.replace(/ Name the files.*/, '')}`)] };
  }
}

function rankOf(suspect: Suspect): number {
  return suspect.isGone ? 0 : suspect.kind === 'number' ? 1 : 2;
}

function limitsOf({ ids, isShallow, isCut }: RecentCommits, filesLeftOut: number): string[] {
  const last = `more than the last ${counted(ids.length, 'commit')}`;
  return [
    ...(isCut ? [`${last}.`] : isShallow ? [`${last}, as this is a shallow clone.`] : []),
    ...(filesLeftOut > 0
      ? [`history in ${counted(filesLeftOut, 'less likely file')}. Ask about a file or a folder.`]
      : []),
  ];
}

function notChecked(rest: string): Gap {
  return { kind: 'not_checked', message: `${NOT_CHECKED} ${rest}` };
}

function indicatorOf(graph: Graph, suspect: Suspect, { commit, replacement }: Removal): Indicator {
  const change = commit ? `commit ${commit.slice(0, SHORT_ID)}` : 'an uncommitted change';
  const name = suspect.kind === 'file' ? suspect.text : nameOf(suspect);
  const at = (severity: Indicator['severity'], description: string, suggestion: string): Indicator =>
    indicatorAt(graph, suspect, { type: 'stale_comment', severity, description, suggestion });
  if (suspect.kind === 'number')
    return at(
      'high',
      `The comment says ${suspect.text}, but ${change} made the code \`${replacement}\`.`,
      'Write the new value, or leave the number out.',
    );
  const names = `The comment names \`${name}\`, which ${change}`;
  // A later commit may have taken the replacement away too.
  return replacement && !isGone(graph, { ...suspect, text: replacement })
    ? at('medium', `${names} replaced by \`${replacement}\`.`, `Write \`${replacement}\`.`)
    : at('medium', `${names} removed.`, 'Say what the code does now, or delete the comment.');
}
