// Judges a review in one word, its verdict, and summarises it as Markdown for a pull request.
import { code, plainText } from '../base/markdown';
import { counted } from '../base/plural';
import type { Gap } from '../graph/gaps/gap';
import { countsForHealth, type Finding, type CodeLocation } from './finding';
import { healthDelta } from './health';
import type { ChangedRoute, ChangeOutline, OutlinedFile, Review } from './run';

export type ReviewVerdict = 'improved' | 'stable' | 'unverified' | 'regressed';

/** Git hosts limit the length of a comment, and a long list is not read. */
const MOST_ROWS = 25;
/** The number of related places that a finding's row names. */
const MOST_PLACES = 3;
/** The lists that come before the findings are shorter, so that the findings stay in sight and in an agent's answer. */
const MOST_LEADING_ROWS = 12;
const MOST_NAMES = 5;
const ROUTE_CHANGES: Record<ChangedRoute['change'], string> = {
  removed: 'is gone. Its handler was in',
  added: 'is new, with its handler in',
  middleware: 'has other middleware before its handler in',
  handler: 'has a changed handler in',
  file: 'may have changed, as its handler has no name and is in',
};

export function verdictOf({ failing, brokenReferences, gaps, added, resolved }: Review): ReviewVerdict {
  if (failing.length + brokenReferences.length > 0) return 'regressed';
  if (gaps.length > 0) return 'unverified';
  return resolved.filter(countsForHealth).length > added.filter(countsForHealth).length ? 'improved' : 'stable';
}

export function markdownOf(review: Review): string {
  const { base, changedFiles, outline, added, resolved, brokenReferences, gaps } = review;
  const failing = new Set(review.failing);
  const compared = base
    ? `${counted(changedFiles.length, 'file')} changed since ${code(base.ref)} (${base.commit.slice(0, 7)}).`
    : 'Compared with the baseline, not with a commit.';
  const sections = [
    `## Plumbline review: ${verdictOf(review)}`,
    [failureSentence(review), compared, healthSentence(review)].filter(Boolean).join(' '),
    ...(outline ? leadingSections(outline) : []),
    ...listSection(
      'Broken references',
      brokenReferences,
      ({ file, line, reason }) => `${code(`${file}:${line}`)}: ${plainText(reason)}`,
    ),
    ...listSection(
      'New findings that fail the gates',
      added.filter(({ id }) => failing.has(id)),
      findingRow,
    ),
    ...listSection('Not seen', gaps, gapRow),
    ...listSection(
      'Other new findings',
      added.filter(({ id }) => !failing.has(id)),
      findingRow,
    ),
    ...listSection('Resolved findings', resolved, ({ title, file }) => `${plainText(title)}, in ${code(file)}`),
    ...(added.length + brokenReferences.length === 0 ? ['No new findings.'] : []),
    ...(outline ? closingSections(outline) : listSection('Changed files', changedFiles, code)),
  ];
  return `${sections.join('\n\n')}\n`;
}

/** The lists of what fails come after those of the change, so the first sentence points to them. */
function failureSentence({ brokenReferences, failing }: Review): string {
  const causes = [
    brokenReferences.length > 0 && counted(brokenReferences.length, 'broken reference'),
    failing.length > 0 && counted(failing.length, 'new finding'),
  ].filter(Boolean);
  return causes.length > 0 ? `**It fails for ${causes.join(' and ')}.**` : '';
}

function leadingSections({ files, routes, reachedRoutes, tests }: ChangeOutline): string[] {
  const sources = files.filter(({ kind }) => kind === 'source');
  const changed = new Set(files.map(({ file }) => file));
  const testRow = ({ file, confidence }: ChangeOutline['tests'][number]): string =>
    code(file) + (changed.has(file) ? ' (changed)' : confidence === 'possible' ? ' (may reach the change)' : '');
  const others = routes.length > 0 ? 'other route' : 'route';
  return [
    ...listSection('Source files', sources, fileRow, MOST_LEADING_ROWS),
    ...listSection('Changed routes', routes, routeRow, MOST_LEADING_ROWS),
    ...(reachedRoutes.length > 0
      ? [`The changed code can be reached from ${counted(reachedRoutes.length, others)}: ${someOf(reachedRoutes)}.`]
      : []),
    ...listSection('Tests to run', tests, testRow, MOST_LEADING_ROWS),
    ...(sources.length > 0 && tests.length === 0 ? ['No test is known to reach the change.'] : []),
  ];
}

function closingSections({ files, tests }: ChangeOutline): string[] {
  const listed = new Set(tests.slice(0, MOST_LEADING_ROWS).map(({ file }) => file));
  const ofKind = (wanted: OutlinedFile['kind']): OutlinedFile[] =>
    files.filter(({ file, kind }) => kind === wanted && !listed.has(file));
  return [
    ...listSection('Other changed files', [...ofKind('test'), ...ofKind('other')], fileRow),
    ...listSection("Plumbline's records", ofKind('record'), fileRow, MOST_NAMES),
  ];
}

function fileRow({ file, status, symbols }: OutlinedFile): string {
  if (status !== 'modified') return `${code(file)} (${status})`;
  return symbols.length > 0 ? `${code(file)}: ${someOf(symbols)}` : code(file);
}

function routeRow({ route, change, file }: ChangedRoute): string {
  return `${code(route)} ${ROUTE_CHANGES[change]} ${code(file)}`;
}

function someOf(names: string[]): string {
  const more = names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : '';
  return names.slice(0, MOST_NAMES).map(code).join(', ') + more;
}

function healthSentence({ before, after }: Review): string {
  if (after.score === null) return 'Health could not be judged.';
  const delta = healthDelta(before, after);
  const trend =
    delta === 0 ? ', unchanged' : delta === null ? '' : `, ${delta > 0 ? 'up' : 'down'} from ${before.score}`;
  return `Health is ${after.score} (${after.grade})${trend}.`;
}

function gapRow({ file, line, message }: Gap): string {
  return file === undefined ? plainText(message) : `${code(line ? `${file}:${line}` : file)}: ${plainText(message)}`;
}

function listSection<Item>(heading: string, items: Item[], rowOf: (item: Item) => string, most = MOST_ROWS): string[] {
  const rows = items.slice(0, most).map(rowOf);
  if (items.length > most) rows.push(`and ${items.length - most} more`);
  return rows.length === 0 ? [] : [`### ${heading} (${items.length})`, rows.map((row) => `- ${row}`).join('\n')];
}

function findingRow(finding: Finding): string {
  const { severity, confidence, title, related, remediation } = finding;
  const place = ({ file, line_start }: CodeLocation): string => code(`${file}:${line_start}`);
  const others = related.slice(0, MOST_PLACES).map(place).join(', ') + (related.length > MOST_PLACES ? ', …' : '');
  const grade = confidence === 'high' ? severity : `${severity}, ${confidence} confidence`;
  return `**${grade}** ${plainText(title)}, at ${place(finding)}${others && ` (also ${others})`}. ${plainText(remediation)}`;
}
