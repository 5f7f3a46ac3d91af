// Works out what the advisories of OSV, the Open Source Vulnerabilities database, mean for one version of a package:
// how severe each is, and which version fixes it. The service has already decided that the version is affected.
import { fromVector, type CvssVector } from 'ae-cvss-calculator';
import { compareText } from '../../base/compare-text';
import { comparableName, truncate, type Package } from './entry';
import type { Advisory } from './osv';
import { pythonName } from './python-requirement';
import { VERSION_ORDERS, type VersionOrder } from './versions';

/** The ratings, from the worst down. */
export const RATINGS = ['CRITICAL', 'HIGH', 'MEDIUM', 'LOW', 'UNKNOWN'] as const;
export type Rating = (typeof RATINGS)[number];

export interface KnownVulnerability {
  id: string;
  aliases: string[];
  severity: Rating;
  /** The base score of the Common Vulnerability Scoring System (CVSS), from 0 to 10, if the severity comes from one. */
  score: number | null;
  summary: string;
  /** The first version after the one in use that is not affected. Null if none is named. */
  fixed: string | null;
  /** With no fix, the last version that the advisory knows to be affected. A later one may be too. */
  last_affected?: string;
}

type Affected = Advisory['affected'][number];
type RangeEnd = Pick<KnownVulnerability, 'fixed' | 'last_affected'>;
type BaseScores = { vector: string; overall: number; normalized: boolean; base?: number; baseMetricsOnly?: number };

/** The versions of CVSS, newest first. The newest for which an advisory has a score is used. */
const SCALES = ['CVSS_V4', 'CVSS_V3', 'CVSS_V2'];
const LONGEST_SUMMARY = 200;

/** Returns one entry for each vulnerability, however many databases describe it, with the worst first. */
export function vulnerabilitiesOf(used: Package, advisories: Advisory[]): KnownVulnerability[] {
  const order = VERSION_ORDERS[used.ecosystem];
  return groupByAliases(advisories.filter(({ withdrawn }) => !withdrawn))
    .map((records) => {
      const descriptions = records.map((record) => vulnerabilityFrom(record, used)).sort(worstFirst);
      const names = new Set(descriptions.flatMap(({ id, aliases }) => [id, ...aliases]));
      const worst = descriptions[0]!;
      names.delete(worst.id);
      const { id, severity, score, summary } = worst;
      return { id, aliases: [...names].sort(compareText), severity, score, summary, ...latestEnd(descriptions, order) };
    })
    .sort(worstFirst);
}

export function worstFirst(a: KnownVulnerability, b: KnownVulnerability): number {
  const rank = RATINGS.indexOf(a.severity) - RATINGS.indexOf(b.severity);
  return rank || (b.score ?? 0) - (a.score ?? 0) || compareText(a.id, b.id);
}

/**
 * Groups the advisories that describe the same vulnerability. Aliases are symmetric and transitive, although an
 * advisory need not list them all (OSV schema, "aliases field").
 */
function groupByAliases(advisories: Advisory[]): Advisory[][] {
  const namesOf = ({ id, aliases }: Advisory): string[] => [id, ...aliases];
  const byName = new Map<string, Advisory[]>();
  for (const advisory of advisories) {
    for (const name of namesOf(advisory)) byName.set(name, [...(byName.get(name) ?? []), advisory]);
  }
  const ungrouped = new Set(advisories);
  const groups: Advisory[][] = [];
  // Both sets change while they are iterated. The inner loop also visits the members that it adds, and the outer one
  // skips the advisories that have joined a group.
  for (const first of ungrouped) {
    const group = new Set([first]);
    for (const member of group) {
      ungrouped.delete(member);
      for (const other of namesOf(member).flatMap((name) => byName.get(name)!)) group.add(other);
    }
    groups.push([...group]);
  }
  return groups;
}

function vulnerabilityFrom(advisory: Advisory, used: Package): KnownVulnerability {
  const { id, aliases, summary, details } = advisory;
  const order = VERSION_ORDERS[used.ecosystem];
  const affected = advisory.affected.filter((each) => isAbout(each, used));
  // The bounds of a `GIT` range are commit hashes, which cannot be compared with a version.
  const ends = affected.flatMap(({ ranges }) =>
    ranges.flatMap((range) => (range.type === 'GIT' ? [] : (endOfRange(range.events, used.version, order) ?? []))),
  );
  const firstParagraph = (summary || details || '').trim().split(/\n\r?\n/, 1)[0]!;
  return {
    id,
    aliases,
    ...ratingOf(advisory, affected),
    summary: truncate(firstParagraph.replace(/\s+/g, ' '), LONGEST_SUMMARY),
    ...latestEnd(ends, order),
  };
}

/** Whether an `affected` entry is about this package. The ecosystem `Maven` may be followed by `:` and a repository. */
function isAbout({ package: { name = '', ecosystem = '' } = {} }: Affected, used: Package): boolean {
  if (ecosystem.split(':', 1)[0] !== used.ecosystem) return false;
  return (
    (used.ecosystem === 'PyPI' ? pythonName(name) : comparableName(used.ecosystem, name)) ===
    comparableName(used.ecosystem, used.name)
  );
}

/**
 * Returns the end of the range of affected versions in which `version` lies. Events may come in any order, and
 * `introduced: 0` comes before every version (OSV schema, "affected[].ranges[].events fields").
 */
function endOfRange(
  events: Affected['ranges'][number]['events'],
  version: string,
  order: VersionOrder,
): RangeEnd | undefined {
  const starts = events
    .flatMap(({ introduced }) => introduced ?? [])
    .filter((each) => each === '0' || order(each, version) <= 0);
  if (starts.length === 0) return undefined;
  const start = starts
    .filter((each) => each !== '0')
    .sort(order)
    .at(-1);
  // A range holds its `last_affected` version, but not its `fixed` one.
  const holds = ({ fixed, last_affected = '' }: RangeEnd, each: string): boolean =>
    fixed === null ? order(each, last_affected) <= 0 : order(each, fixed) < 0;
  const [end] = events
    .flatMap(({ fixed, last_affected }): RangeEnd[] =>
      fixed ? [{ fixed }] : last_affected ? [{ fixed: null, last_affected }] : [],
    )
    .filter((each) => start === undefined || holds(each, start))
    .sort((a, b) => order(a.fixed ?? a.last_affected!, b.fixed ?? b.last_affected!));
  return end && holds(end, version) ? end : undefined;
}

/** Only the latest fix satisfies all records, and none does if another record knows that version to be affected. */
function latestEnd(ends: RangeEnd[], order: VersionOrder): RangeEnd {
  const latest = (key: keyof RangeEnd): string | undefined =>
    ends
      .flatMap((each) => each[key] ?? [])
      .sort(order)
      .at(-1);
  const [fixed = null, last] = [latest('fixed'), latest('last_affected')];
  return last === undefined || (fixed !== null && order(last, fixed) < 0)
    ? { fixed }
    : { fixed: null, last_affected: last };
}

function ratingOf(advisory: Advisory, affected: Affected[]): Pick<KnownVulnerability, 'severity' | 'score'> {
  const vectors = [...affected.flatMap(({ severity }) => severity), ...advisory.severity];
  for (const scale of SCALES) {
    const scores = vectors.flatMap(({ type, score }) => (type === scale && score ? (baseScore(score) ?? []) : []));
    if (scores.length === 0) continue;
    const score = Math.max(...scores);
    // CVSS 2 has no critical rating.
    const isCritical = score >= 9 && scale !== 'CVSS_V2';
    return { severity: isCritical ? 'CRITICAL' : score >= 7 ? 'HIGH' : score >= 4 ? 'MEDIUM' : 'LOW', score };
  }
  // Without a score, the database's own label is used. GitHub's advisories say `MODERATE` for `MEDIUM`.
  const label = advisory.database_specific?.severity?.toUpperCase().replace('MODERATE', 'MEDIUM');
  // Advisories about malicious packages carry no rating, and are taken to be critical.
  const otherwise = advisory.id.startsWith('MAL-') ? 'CRITICAL' : 'UNKNOWN';
  return { severity: RATINGS.find((rating) => rating === label) ?? otherwise, score: null };
}

function baseScore(written: string): number | undefined {
  const vector = fromVector(written) as CvssVector<BaseScores> | undefined;
  if (!vector?.isBaseFullyDefined()) return undefined;
  // For CVSS 4, the library's `base` includes the threat metrics, so `baseMetricsOnly` is preferred.
  const { base, baseMetricsOnly } = vector.calculateScores();
  return baseMetricsOnly ?? base;
}
